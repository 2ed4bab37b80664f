//! Task graphs in DAX, STG and DOT.

use super::{assert_close, assert_notes, each, graph_figures, load, load_real, refusal, sample, works};

#[test]
fn the_samples_give_one_diamond() {
    for (name, expected, path) in [
        ("dax-diamond.xml", [10.5, 40.0, 55.0, 4.5], 70.0),
        ("graph.stg", [6.0, 3.0, 8.0, 2.0], 16.0),
        ("graph.dot", [6.0, 3.0, 8.0, 2.0], 16.0),
    ] {
        let imported = load(sample(name));
        assert_eq!(works(&imported), expected);
        assert_eq!(graph_figures(&imported.scenario), [4.0, 4.0, 1.0, expected.iter().sum(), path]);
    }
}

#[test]
fn data_on_the_edges_becomes_inputs() {
    let passed = |text: &str| each(&load(text), |task| task.inputs.values().sum());
    assert_eq!(passed(&sample("dax-diamond.xml")), [0.0, 2.0, 2.0, 0.0]);
    assert_eq!(each(&load(sample("dax-diamond.xml")), |task| task.size), [4.0, 0.0, 0.0, 0.0]);
    assert_eq!(passed(&sample("graph.dot")), [0.0, 1.0, 2.0, 1.0]);
    assert_eq!(passed("2\n0 0 0\n1 5 1\n0 0\n2 7 1\n1 9\n3 0 1\n2 0\n"), [0.0, 9.0]);
    assert_eq!(passed("digraph { a [Weight=2]; b [Weight=3]; a -> b [Weight=4] }"), [0.0, 4.0]);
    assert_eq!(passed("digraph { a -> b [weight=4] }"), [0.0, 0.0]);
}

#[test]
fn dax_3_has_profiles_and_metadata() {
    let text = r#"<p:adag xmlns:p="x"><p:job id="a"><p:profile namespace="pegasus" key="runtime">30</p:profile>
        <p:profile namespace="pegasus" key="cores">4</p:profile><p:uses name="f" link="input"><p:metadata key="size">5e6</p:metadata></p:uses></p:job>
        <p:dax id="b"/></p:adag>"#;
    let imported = load(text);
    let task = &imported.scenario.tasks[0];
    assert_eq!((task.work, task.cores, task.size), (Some(30.0), 4.0, 5.0));
    assert_notes(&imported, "1 task has no run time");
}

/// Each as `tail>head`.
fn edges(body: &str) -> String {
    let tasks = load(format!("digraph {{\n{body}\n}}")).scenario.tasks;
    let all = tasks.iter().flat_map(|task| task.after.iter().map(|tail| format!("{tail}>{}", task.name)));
    all.collect::<Vec<_>>().join(" ")
}

#[test]
fn all_of_dots_ways_to_write_an_edge_are_read() {
    for (body, expected) in [
        ("a -> {b c} -> d", "a>b a>c b>d c>d"),
        ("a, b -> c; a -> c", "a>c b>c"),
        ("subgraph s { a -> b } c -> subgraph s { d }", "c>a a>b c>b c>d"),
        ("a:out:e -> b:in [color=red; penwidth=.5][x=-1]", "a>b"),
        ("// x\ty -> z\n# p -> q\n/* r -> s **/ _a -> é", "_a>é"),
        ("NODE [label=<<b>x</b>>]; rankdir=LR; \"a\" + \"b\" -> \"c \\\"d\\\"\"", "ab>c \"d\""),
        ("0 [label=\"map\\nsample: 1\"]; 1 [label=all]; 0 -> 1", "map sample: 1>all"),
        ("p0 [label=x]; p1 [shape=circle]; p2 [label=y]; p0 -> p1 -> p2", "x>y"),
    ] {
        assert_eq!(edges(body), expected);
    }
    assert_eq!(
        works(&load("digraph { a [time=1]; { node [time=\"2 min\"]; a; b } c [time=3] }")),
        [1.0, 120.0, 3.0]
    );
}

#[test]
fn a_graph_that_cannot_be_read_is_refused_with_the_place() {
    let dax = sample("dax-diamond.xml");
    let stg = sample("graph.stg");
    let many = (0..2_100).map(|node| format!("n{node} ")).collect::<String>();
    for (text, words) in [
        ("graph { a -- b }".into(), "no direction"),
        ("digraph {\na -> b\nc -> ]\n}".into(), "line 3: DOT does not allow this"),
        ("digraph {\na [label=\"x]\n}".into(), "line 2: this is not DOT"),
        ("digraph { a } digraph { b }".into(), "one graph in a file"),
        ("digraph { a -> b -> a }".into(), "wait for each other"),
        ("digraph { a [size=big] }".into(), "node \"a\": \"big\" is not a number"),
        (format!("digraph {}", "{".repeat(100_000)), "nested deeper"),
        (format!("digraph {{ {{{many}}} -> {{{many}}} }}"), "limit of 4,000,000 edges"),
        (dax.replace("<parent ref=\"J3\"", "<parent ref=\"J9\""), "line 19: no job has the id \"J9\""),
        (dax.replace("runtime=\"40\"", "runtime=\"x\""), "line 8: \"x\" in \"runtime\" is not a number"),
        (dax[..400].into(), "the XML cannot be read"),
        (stg.replacen('4', "9", 1), "promises 9 tasks"),
        (stg.replace("2          2          2          3", "2 2 2 8"), "line 6: there is no task 8"),
    ] {
        assert!(refusal(&text).contains(words), "{}", refusal(&text));
    }
}

#[test]
fn real_graphs_give_their_known_figures() {
    for (path, figures) in [
        ("dax/Montage_50.xml", [50.0, 106.0, 8.0, 508.64, 55.76]),
        ("dax/Inspiral_30.xml", [30.0, 35.0, 7.0, 6617.07, 1335.18]),
        ("stg/rand0000.stg", [50.0, 96.0, 12.0, 262.0, 55.0]),
        ("stg/proto151.stg", [80.0, 296.0, 9.0, 775.0, 119.0]),
        ("dot/daggen-random.20.0.gv", [20.0, 29.0, 5.0, 1.271902208, 0.435027968]),
        ("dot/daggen-100-0.25-0.9-0.3-2.dot", [102.0, 130.0, 1.0, 53_958.892_6, 14_957.250_3]),
    ] {
        let Some(imported) = load_real(path) else { return };
        graph_figures(&imported.scenario)
            .into_iter()
            .zip(figures)
            .for_each(|(found, expected)| assert_close(found, expected));
    }
    for (path, counts) in
        [("dot/snakemake-back-reference-qc.dot", [15.0, 18.0]), ("dot/nextflow-hlatyping.dot", [6.0, 3.0])]
    {
        let imported = load_real(path).unwrap();
        assert_eq!(graph_figures(&imported.scenario)[..2], counts);
        assert!(imported.warnings.concat().contains("no run times"));
    }
}
