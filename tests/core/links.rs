use crate::cases::cases;
use crate::reading::EVERY_FIELD;
use crate::support::seeded;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE;
use beamlab::labs::menu;
use beamlab::scenario::Scenario;
use beamlab::scenario::link::{Selection, View, decode_scenario, decode_view, encode};
use flate2::{Compression, write::DeflateEncoder};
use proptest::prelude::*;
use std::io::Write;

/// Frozen: it stands for the links that users have shared. It was packed by zlib, not by our code.
const FROZEN: &str = include_str!("../fixtures/link-v1.txt");

/// A link as any other program would write it, with padding.
fn foreign_link(text: &[u8]) -> String {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text).unwrap();
    format!("https://example.org/beamlab/#s=1.{}", URL_SAFE.encode(encoder.finish().unwrap()))
}

fn refusal(link: &str) -> String {
    decode_scenario(link).unwrap_err().to_string()
}

#[test]
fn the_frozen_version_1_link_opens_whole() {
    assert_eq!(decode_scenario(FROZEN).unwrap().to_json(), EVERY_FIELD);
    let selection =
        Selection { point: Some(11), deadline: Some(7200.0), budget: Some(0.5), ..Selection::default() };
    let view = View { lab: Some("plan".into()), policy: Some("staged".into()), step: Some(14), selection };
    assert_eq!(decode_view(FROZEN).unwrap(), view);
}

#[test]
fn the_parameters_that_the_frozen_link_lacks_keep_their_meaning() {
    let view = decode_view("#lab=place&show=step&task=3&machine=1&from=0.5&to=90&group=2&rival=4").unwrap();
    let selection = Selection {
        follows_search: true,
        task: Some(3),
        machine: Some(1),
        window: Some((0.5, 90.0)),
        group: Some(2),
        rival: Some(4),
        ..Selection::default()
    };
    assert_eq!(view, View { lab: Some("place".into()), selection, ..View::default() });

    // `rival` counts along this list, so a new policy goes after these.
    let frozen = ["label-affinity", "label-first", "bin-pack", "kubernetes", "spread", "round-robin"];
    let policies: Vec<&str> = menu::policies("place").map(|item| item.policy).collect();
    assert_eq!(policies[..frozen.len()], frozen);
}

#[test]
fn padding_is_read_but_not_written() {
    let links = ["", " ", "  "].map(|space| foreign_link(format!("{{\"version\":1}}{space}").as_bytes()));
    assert!(links.iter().any(|link| link.ends_with('=')));
    for link in links {
        assert_eq!(decode_scenario(&link), Ok(Scenario::default()));
        assert_eq!(decode_scenario(&link.replace("==", "%3D%3D")), Ok(Scenario::default()));
    }
    for name in ["a", "ab", "abc"] {
        let link = encode(&Scenario { name: name.into(), ..Scenario::default() }, &View::default()).unwrap();
        assert!(link.starts_with("#s=1.") && !link[5..].contains(['=', '+', '/']));
    }
}

#[test]
fn a_link_cut_anywhere_is_refused() {
    let whole = FROZEN.split('&').next().unwrap();
    for length in 0..whole.len() {
        assert!(refusal(&whole[..length]).starts_with("the link: "), "cut at {length}");
    }
}

#[test]
fn damage_is_told_apart_from_a_newer_version_and_from_a_bad_scenario() {
    assert!(
        refusal("#s=1.ab!d")
            .starts_with("the link: character 3 of its scenario is damaged. Copy the whole link again")
    );
    assert!(refusal("#s=2.abcd").contains("its version, 2, is newer"));
    let link = foreign_link(br#"{"version":1,"tasks":[{"name":"a","work":-1}]}"#);
    assert_eq!(refusal(&link), "the link: tasks[0].work: -1 is negative. Use 0 or more.");
}

#[test]
fn a_bad_step_is_named_and_does_not_cost_the_scenario() {
    let link = FROZEN.replace("step=14", "step=1.5");
    assert!(
        decode_view(&link)
            .unwrap_err()
            .to_string()
            .starts_with("the link's step: \"1.5\" is not a whole number")
    );
    assert!(decode_scenario(&link).is_ok());
}

#[test]
fn a_link_may_inflate_up_to_its_limit_and_no_further() {
    let mut text = b"{\"version\":1}".to_vec();
    text.resize(32 << 20, b' ');
    assert!(decode_scenario(&foreign_link(&text)).is_ok());
    text.push(b' ');
    assert!(refusal(&foreign_link(&text)).contains("limit of 32 MB"));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_link_restores_the_scenario_the_step_and_the_selection(
        case in cases(),
        name in "\\PC{0,20}",
        step in prop::option::of(0..1u64 << 50),
        budget in prop::option::of(0.0..1e20),
    ) {
        let scenario = Scenario { name, ..case.scenario("published") };
        let view = View { step, selection: Selection { point: step, deadline: budget, budget, follows_search: step.is_some(), is_tabulated: false, task: Some(3), machine: Some(0), window: Some((0.5, 90.0)), group: Some(1), rival: Some(2) }, ..View::default() };
        let link = encode(&scenario, &view).unwrap();
        prop_assert_eq!((decode_scenario(&link), decode_view(&link)), (Ok(scenario), Ok(view)));
    }
}
