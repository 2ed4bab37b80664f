//! A malformed file is refused with its line.

use super::{load, manifest};
use beamlab::import::{self, Options};

fn refusal(text: &str) -> String {
    import::load("f.yaml", text.as_bytes(), &Options::default())
        .expect_err("it should be refused")
        .to_string()
}

#[test]
fn a_bad_value_has_its_line_and_path_in_any_document() {
    let good = manifest("containers: []");
    for (spec, expected) in [
        (
            "containers:\n  - name: a\n    resources:\n      requests:\n        memory: 1GB",
            "line 15, spec.containers[0].resources.requests.memory: \"1GB\" is not a quantity",
        ),
        (
            "containers: [{resources: {limits: {cpu: -1}}}]",
            "line 11, spec.containers[0].resources.limits.cpu:",
        ),
        (
            "containers: []\n  affinity:\n    nodeAfinity:\n      x: 1",
            "line 13, spec.affinity.nodeAfinity: there is no field \"nodeAfinity\". Write \"nodeAffinity\"",
        ),
        (
            "containers: []\n  nodeSelector:\n    a.b/c: x\n    a.b/version: 1.10",
            "line 14, spec.nodeSelector.a.b/version:",
        ),
        (
            "containers: []\n  tolerations:\n  - key: a\n  - value: b",
            "line 14, spec.tolerations[1]: the toleration has no key",
        ),
        ("nodeName: a", "line 10, spec.containers: \"containers\" is missing"),
        ("containers: []\n nodeName: a", "line 12, column"),
    ] {
        let refusal = refusal(&format!("{good}---\n{}", manifest(spec)));
        assert!(refusal.starts_with(&format!("f.yaml: {expected}")), "{refusal}");
    }
    let json = "{\"apiVersion\": \"v1\", \"kind\": \"List\", \"items\": [\n{\"kind\": \"Service\"},\n{\"kind\": \"Node\", \"metadata\": {\"name\": \"n\"},\n\"status\": {\"capacity\": {\"cpu\": \"x\"}}}]}";
    assert!(refusal(json).starts_with("f.yaml: line 4, items[1].status.capacity.cpu:"), "{}", refusal(json));
}

#[test]
fn near_misses_say_what_to_do() {
    assert!(
        refusal("NAME   STATUS   ROLES    AGE   VERSION\na   Ready   <none>   1d   v1.35.0\n")
            .contains("-o yaml")
    );
    assert!(
        refusal(&manifest("containers:\n  {{- toYaml .Values.x | nindent 2 }}\n  a: b"))
            .contains("helm template")
    );
    assert!(refusal("apiVersion: v1\nkind: Service\n").contains("no nodes, pods or workloads"));
    let huge = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: d}\nspec:\n  replicas: 2000000000\n  template: {spec: {containers: []}}";
    assert!(refusal(huge).contains("line 5, spec.replicas: 2,000,000,000 pods are more than the limit"));
}

#[test]
fn windows_line_ends_and_joined_json_are_read_and_a_scenario_is_not_mistaken() {
    let pod = manifest("containers: []");
    assert_eq!(
        load(&format!("# two\n---\n{pod}--- # again\n{pod}---\n").replace('\n', "\r\n")).scenario.tasks.len(),
        2
    );
    let json = "{\n  \"apiVersion\": \"v1\", \"kind\": \"Pod\", \"metadata\": {\"name\": \"p\"}, \"spec\": {\"containers\": []}\n}\n";
    assert_eq!(load(&json.repeat(2)).scenario.tasks.len(), 2);
    assert_eq!(
        load("version: 1\ntasks: [{name: t, kind: io, labels: {apiVersion: v1}}]").scenario.tasks[0].kind,
        "io"
    );
}
