//! What each field becomes, by Kubernetes' documentation.

use super::{GIB, load, manifest, pod};
use crate::place::nodes;
use serde_json::{json, to_value};

const NODES: &str = "apiVersion: v1
kind: NodeList
items:
- {metadata: {name: a, labels: {disk: ssd, ppgcomp.unioeste.br/os: linux}}, status: {allocatable: {cpu: 2, memory: 1Gi, pods: 9}}}
- {metadata: {name: b}, spec: {unschedulable: true}, status: {capacity: {cpu: 2, memory: 1Gi, pods: 5}}}
- {metadata: {name: c}, status: {allocatable: {cpu: 2, memory: 1Gi, pods: 9}, conditions: [{type: Ready, status: 'False'}]}}
";

fn workload(kind: &str, name: &str, more: &str) -> String {
    format!(
        "---\napiVersion: apps/v1\nkind: {kind}\nmetadata: {{name: {name}}}\nspec: {{{more} template: {{spec: {{containers: []}}}}}}\n"
    )
}

#[test]
fn quantities_are_exact_in_every_spelling() {
    let asks = |name: &str, amount: &str| {
        pod(&format!("containers: [{{resources: {{requests: {{{name}: {amount}}}}}}}]"))
    };
    for (text, cores) in [
        ("250m", 0.25),
        ("0.1", 0.1),
        ("'.5'", 0.5),
        ("2", 2.0),
        ("1e-2", 0.01),
        ("100u", 0.001),
        ("+1k", 1e3),
    ] {
        assert_eq!(asks("cpu", text).cores, cores, "{text}");
    }
    let sizes =
        [("129e6", 129e6), ("129M", 129e6), ("123Mi", 128_974_848.0), ("128974848000m", 128_974_848.0)];
    for (text, bytes) in
        sizes.into_iter().chain([("1.5Gi", 1.5 * GIB), ("1E", 1e18), ("'1E3'", 1e3), ("400m", 1.0)])
    {
        assert_eq!(asks("memory", text).memory * GIB, bytes, "{text}");
    }
    assert_eq!(asks("nvidia.com/gpu", "2").needs["nvidia.com/gpu"], 2.0);
    assert_eq!(
        pod("containers: [{resources: {limits: {cpu: 100m}}}, {resources: {limits: {cpu: 200m}}}]").cores,
        0.3
    );
}

#[test]
fn an_init_container_counts_with_the_sidecars_before_it_and_each_resource_apart() {
    let task = pod("initContainers:
  - {restartPolicy: Always, resources: {requests: {cpu: 1, memory: 1Gi}}}
  - {resources: {requests: {cpu: 5, memory: 1Gi}}}
  - {restartPolicy: Always, resources: {requests: {cpu: 2, memory: 2Gi}}}
  containers: [{resources: {requests: {cpu: 1}, limits: {cpu: 9, memory: 4Gi}}}]
  overhead: {cpu: 250m}");
    assert_eq!((task.cores, task.memory), (6.25, 7.0));
    let task =
        pod("containers: [{resources: {requests: {cpu: 1}}}]\n  resources: {limits: {cpu: 4, memory: 2Gi}}");
    assert_eq!((task.cores, task.memory), (1.0, 2.0));
}

#[test]
fn terms_are_alternatives_and_not_in_passes_a_node_without_the_label() {
    let placed = |terms: &str| {
        let affinity = format!(
            "{{nodeAffinity: {{requiredDuringSchedulingIgnoredDuringExecution: {{nodeSelectorTerms: {terms}}}}}}}"
        );
        let pod = manifest(&format!(
            "containers: []\n  tolerations: [{{operator: Exists}}]\n  affinity: {affinity}"
        ));
        nodes("kubernetes", &load(&format!("{NODES}---\n{pod}")).scenario).concat()
    };
    assert_eq!(
        placed(
            "[{matchExpressions: [{key: disk, operator: NotIn, values: [ssd]}, {key: os, operator: DoesNotExist}]}]"
        ),
        "b"
    );
    assert_eq!(placed("[{}, {matchFields: [{key: metadata.name, operator: In, values: [c]}]}]"), "c");
    assert_eq!(placed("[{}]"), "");
}

#[test]
fn rules_about_other_pods_keep_to_a_namespace_and_take_the_pods_own_labels() {
    let task = pod("containers: []
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - {topologyKey: zone, labelSelector: {}, namespaceSelector: {}, mismatchLabelKeys: [track]}
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 7, podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: db}}, namespaces: [x, y]}}
  topologySpreadConstraints:
  - {topologyKey: zone, maxSkew: 2, minDomains: 3, whenUnsatisfiable: DoNotSchedule, labelSelector: {}, matchLabelKeys: [track, absent], nodeTaintsPolicy: Honor, nodeAffinityPolicy: Ignore}");
    let task = to_value(task).unwrap();
    assert_eq!(
        task["near"],
        json!([{"pods": [{"key": "track", "op": "NotIn", "values": ["blue"]}], "by": "zone"}])
    );
    assert_eq!(
        task["apart"],
        json!([{"pods": ["app=eq-db", "metadata.namespace=in-x-y"], "prefer": true, "weight": 7.0}])
    );
    let pods = ["track=eq-blue", "metadata.namespace=eq-default"];
    assert_eq!(
        task["spread"],
        json!([{"pods": pods, "by": "zone", "max_skew": 2, "min_domains": 3, "ignore_rules": true, "honor_taints": true}])
    );
}

#[test]
fn a_daemon_passes_a_cordon_and_other_pods_do_not() {
    let text =
        [NODES, &workload("DaemonSet", "d", ""), &workload("Deployment", "w", "replicas: 2,")].concat();
    let scenario = load(&text).scenario;
    assert_eq!(nodes("kubernetes", &scenario), ["a", "b", "a", "a"]);
    assert_eq!((scenario.machines[1].slots, &*scenario.machines[0].labels["os"]), (Some(5), "linux"));
}

#[test]
fn each_kind_has_its_number_of_pods_and_what_kubectl_lists_twice_counts_once() {
    let owned = |name: &str, kind: &str, owner: &str| {
        format!("{name}, ownerReferences: [{{kind: {kind}, name: {owner}}}]")
    };
    let live = |name: &str, phase: &str| {
        format!(
            "---\nkind: Pod\nmetadata: {{name: {}}}\nspec: {{containers: []}}\nstatus: {{phase: {phase}}}\n",
            owned(name, "ReplicaSet", "web-x1")
        )
    };
    let imported = load(
        &[
            workload("Job", "job", "parallelism: 5, completions: 3,"),
            workload("StatefulSet", "db, namespace: a", ""),
            workload("ReplicaSet", "db, namespace: b", "replicas: 0,"),
            workload("Deployment", "web", "replicas: 1,"),
            workload("ReplicaSet", &owned("web-x0", "Deployment", "web"), "replicas: 0,"),
            workload("ReplicaSet", &owned("web-x1", "Deployment", "web"), "replicas: 1,"),
            live("web-x1-new", "Running"),
            live("web-x1-old", "Failed"),
        ]
        .concat(),
    );
    let rows: Vec<_> = imported.scenario.tasks.iter().map(|task| (&*task.name, task.count)).collect();
    assert_eq!(rows, [("job", 3), ("a/db", 1), ("b/db", 0), ("web-x1-new", 1)]);
    assert!(imported.notes.iter().any(|note| note.contains("replicas: 0") && note.contains("for db")));
}

#[test]
fn what_is_not_modelled_or_not_known_is_listed() {
    let text = manifest(
        "containers: [{requests: {cpu: 1}}]
  resourceClaims: [{name: gpu}]
  schedulerName: volcano
  nodeselector: {disk: ssd}
  tolerations: [{operator: Exists, effect: NoExecute, tolerationSeconds: 5}]
  volumes: [{name: v, persistentVolumeClaim: {claimName: c}}, {name: w, emptyDir: {}}]",
    );
    let notes =
        load(&(text + "---\napiVersion: v1\nkind: LimitRange\nspec: {template: 5}\n")).notes.join("\n");
    for field in [
        "resourceClaims",
        ": requests",
        "schedulerName",
        "nodeselector",
        "tolerationSeconds",
        "persistentVolumeClaim",
        "1 LimitRange",
    ] {
        assert!(notes.contains(field), "{field} is missing from {notes}");
    }
    assert!(!notes.contains("emptyDir"));
}

#[test]
fn labels_under_another_prefix_are_rules_only_for_a_pod_that_names_a_scheduler() {
    let rules = |more: &str| {
        let text = manifest(&format!("containers: []\n  {more}"))
            .replace("track: blue", "example.org/price: le-0.1, example.org/os: linux.20");
        to_value(&load(&text).scenario.tasks[0].rules).unwrap()
    };
    assert_eq!(
        rules("schedulerName: mine"),
        json!(["example.org/os=eq-linux.20", "example.org/price=le-0.1"])
    );
    assert_eq!(rules(""), json!([]));
}
