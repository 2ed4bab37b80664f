use crate::cases::cases;
use crate::reading::EVERY_FIELD;
use crate::support::seeded;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE;
use beamlab::base::problem::{Problem, Problems};
use beamlab::labs::menu;
use beamlab::scenario::Scenario;
use beamlab::scenario::arrangement::Arrangement;
use beamlab::scenario::link::{self, Selection, View, decode_scenario};
use flate2::{Compression, write::DeflateEncoder};
use proptest::prelude::*;
use std::io::Write;

/// Frozen: it stands for the links that users have shared. It was packed by zlib, not by our code.
const FROZEN: &str = include_str!("../fixtures/link-v1.txt");

/// Frozen too. Its machines have the label keys `0`, `2`, `none` and `zone`.
const FROZEN_WITH_NAMES: &str = include_str!("../fixtures/link-v1-names.txt");

fn encode(scenario: &Scenario, view: &View) -> Result<String, Problem> {
    link::encode(scenario, view, &menu::rivals())
}

fn decode_view(link: &str) -> Result<View, Problems> {
    link::decode_view(link, &decode_scenario(link).unwrap_or_default(), &menu::rivals())
}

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
    let view = View {
        lab: Some("plan".into()),
        policy: Some("staged".into()),
        step: Some(14),
        selection,
        ..View::default()
    };
    assert_eq!(decode_view(FROZEN).unwrap(), view);
}

#[test]
fn the_frozen_link_with_an_arrangement_opens_whole_and_is_written_alike() {
    let link = include_str!("../fixtures/link-v1-arrangement.txt").trim();
    let view = decode_view(link).unwrap();
    let arrangement = Arrangement {
        stage: Some("front".into()),
        maximised: Some("timeline".into()),
        beside: vec!["step".into(), "tree".into()],
        split: Some(66),
        heights: [("step".into(), 120), ("tree".into(), 208)].into(),
        shows_code: true,
    };
    assert_eq!(view.arrangement, arrangement);
    let parameters = link::encode_view(&Scenario::default(), &view, &menu::rivals());
    assert_eq!(parameters, link[link.find('&').unwrap()..]);
}

#[test]
fn a_damaged_arrangement_costs_a_link_nothing_else() {
    let view =
        decode_view("#step=3&stage=<b>&max=&beside=,a b,step&split=999&heights=a:x,:5,step:0").unwrap();
    let arrangement = Arrangement {
        beside: vec!["step".into()],
        split: Some(80),
        heights: [("step".into(), 20)].into(),
        ..Arrangement::default()
    };
    assert_eq!(view, View { step: Some(3), arrangement, ..View::default() });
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
        rival: menu::rivals().iter().position(|&name| name == "spread").map(|index| index as u32),
        ..Selection::default()
    };
    assert_eq!(view, View { lab: Some("place".into()), selection, ..View::default() });
}

#[test]
fn a_numbered_rival_keeps_its_policy_when_the_list_changes() {
    let released = ["label-affinity", "label-first", "bin-pack", "kubernetes", "spread", "round-robin"];
    let mut reordered = menu::rivals();
    reordered.reverse();
    reordered.insert(0, "newcomer");
    let rival = |number: usize| {
        let view = link::decode_view(&format!("#rival={number}"), &Scenario::default(), &reordered).unwrap();
        view.selection.rival.map(|index| reordered[index as usize])
    };
    assert_eq!((0..6).filter_map(rival).collect::<Vec<_>>(), released);
    assert_eq!(rival(6), None);
}

#[test]
fn the_frozen_link_with_names_opens_and_is_written_alike() {
    let frozen = FROZEN_WITH_NAMES.trim();
    let view = decode_view(frozen).unwrap();
    // The key "2" is the second of the keys. Read as a position, it would be "none".
    assert_eq!(view.selection.group, Some(1));
    assert_eq!(menu::rivals()[view.selection.rival.unwrap() as usize], "spread");
    let written = encode(&decode_scenario(frozen).unwrap(), &view).unwrap();
    assert_eq!(written.split_once('&').unwrap().1, frozen.split_once('&').unwrap().1);
}

#[test]
fn every_label_key_comes_back_from_a_link() {
    let keys =
        ["0", "1.5", "1e0", "2", "a&b=c#d%41", "label:2", "none", "topology.kubernetes.io/zone", "région"];
    let mut scenario = Scenario::from_json(r#"{"version":1,"machines":[{"name":"m"}]}"#).unwrap();
    std::rc::Rc::make_mut(&mut scenario.machines[0]).labels = keys.map(|key| (key.into(), "x".into())).into();
    let mut written = Vec::new();
    for group in 0..=keys.len() as u32 {
        let view =
            View { selection: Selection { group: Some(group), ..Selection::default() }, ..View::default() };
        let parameters = link::encode_view(&scenario, &view, &[]);
        assert_eq!(link::decode_view(&parameters, &scenario, &[]), Ok(view), "{parameters}");
        written.push(parameters);
    }
    assert_eq!(written[7..], ["&group=r%C3%A9gion", "&group=topology.kubernetes.io/zone", "&group=none"]);
}

#[test]
fn an_unknown_name_is_refused_with_its_place() {
    let refusal = |link| decode_view(link).unwrap_err().to_string();
    assert!(
        refusal("#rival=spred")
            .starts_with(r#"the link's rival: there is no policy "spred". Write "spread""#)
    );
    assert!(refusal("#group=zone").starts_with(r#"the link's group: no machine has the label "zone""#));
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
        let view = View { step, selection: Selection { node: None, charts: Default::default(), point: step, deadline: budget, budget, follows_search: step.is_some(), is_tabulated: false, task: Some(3), machine: Some(0), window: Some((0.5, 90.0)), group: None, rival: Some(2) }, ..View::default() };
        let link = encode(&scenario, &view).unwrap();
        prop_assert_eq!((decode_scenario(&link), decode_view(&link)), (Ok(scenario), Ok(view)));
    }
}
