//! Plan where order matters, and on machines as they are really rented.

use crate::meter::{self, measure};
use beamlab::base::random::Random;
use beamlab::engine;
use beamlab::import::{self, Options};
use beamlab::labs::LabRun;
use beamlab::scenario::Scenario;
use beamlab::schedule::Point;
use serde_json::{Value, json};

const WORKFLOWS: [&str; 2] =
    ["montage-chameleon-2mass-005d-001.json", "1000genome-chameleon-2ch-100k-001.json"];
const PRICE_LIST: &str = "prices/ec2-instance-comparison.csv";
const SEEDS: u32 = 20;
/// Seconds for the whole price list, and for each type alone.
const ALLOWED: f64 = 2.0;

pub fn run() {
    proofs();
    large();
    workflows();
}

fn solve(scenario: &Scenario, policy: &str, seconds: f64) -> Box<dyn LabRun> {
    let mut has_time = meter::allow(seconds);
    engine::solve(scenario.clone(), "plan", Some(policy), None, |_| has_time())
        .expect("the scenario is valid")
}

/// Each task takes data from about `senders` earlier ones.
fn pipeline(seed: u32, count: usize, senders: f64, machines: Vec<Value>, plan: Value) -> Scenario {
    let mut random = Random::new(seed, 0);
    let task = |index: usize| {
        let input = |earlier| {
            (random.uniform() * (count as f64) < 2.0 * senders)
                .then(|| (format!("t{earlier}"), json!(random.below(40))))
        };
        let inputs: serde_json::Map<_, _> = (0..index).filter_map(input).collect();
        json!({"name": format!("t{index}"), "work": 10 + random.below(470), "inputs": inputs})
    };
    let tasks: Vec<Value> = (0..count).map(task).collect();
    let whole = json!({"version": 1, "machines": machines, "tasks": tasks, "plan": plan});
    Scenario::parse(&whole.to_string()).expect("the scenario is valid")
}

fn proofs() {
    let machine = |(speed, price, cores): (u32, u32, u32)| json!({"name": format!("m{speed}"), "speed": speed, "price": price, "cores": cores, "bandwidth": 2, "startup": 10, "min_billing": 60});
    for (name, plan) in [
        ("busy time", json!({})),
        ("rented time", json!({"bill": "rented"})),
        ("shared cores", json!({"sharing": "cores"})),
        ("shared and rented", json!({"sharing": "cores", "bill": "rented"})),
        ("real billing", json!({"sharing": "cores", "bill": "rented", "elastic": true})),
    ] {
        measure(&format!("rent: 8 tasks on 3 machines, {name}"), 1, || {
            let timed = |seed| {
                let machines = [(1, 10, 2), (2, 26, 1), (3, 48, 2)].map(machine).into();
                let (scenario, start) = (pipeline(seed, 8, 1.0, machines, plan.clone()), meter::seconds());
                let headline = solve(&scenario, "best", 1.0).summary().headline;
                (headline.contains("is proven"), meter::seconds() - start)
            };
            let mut times: Vec<f64> =
                (1..=SEEDS).map(timed).filter_map(|(is_proven, time)| is_proven.then_some(time)).collect();
            times.sort_by(f64::total_cmp);
            let [median, longest] =
                [times.get(times.len() / 2), times.last()].map(|time| 1e3 * time.unwrap_or(&0.0));
            format!(
                "{} of {SEEDS} proven in 1 s: median {median:.0} ms, longest {longest:.0} ms",
                times.len()
            )
        });
    }
}

fn large() {
    let mut random = Random::new(1, 1);
    let machine = |index: u32| {
        let (cores, speed) = (1 << (index % 7), random.between(2.0, 4.0));
        let price = f64::from(cores) * speed * speed * random.between(0.004, 0.006);
        json!({"name": format!("m{index}"), "speed": speed, "cores": cores, "price": price, "bandwidth": 50 * (1 + index % 5)})
    };
    let mut scenario = pipeline(1, 1_000, 3.0, (0..200).map(machine).collect(), json!({}));
    scenario.use_real_billing();
    measure("rent: 1,000 tasks on 200 types, the first point", 1, || {
        let run = engine::solve(scenario.clone(), "plan", Some("best"), Some(1), |_| true);
        format!("{:.1?}", run.expect("the scenario is valid").front()[0].pair())
    });
    measure("rent: 1,000 tasks on 200 types, 2 s", 1, || {
        let front = solve(&scenario, "best", ALLOWED).front();
        format!(
            "{} points, from {:.2?} to {:.2?}",
            front.len(),
            front[0].pair(),
            front[front.len() - 1].pair()
        )
    });
}

/// By how much the front would have to be faster and cheaper to cover the point.
fn shortfall(front: &[Point], point: Point) -> f64 {
    let ratio = |ours: &Point| (ours.makespan / point.makespan).max(ours.cost / point.cost);
    front.iter().map(ratio).fold(f64::INFINITY, f64::min) - 1.0
}

fn with_price_list(workflow: &str) -> Option<Scenario> {
    let options = Options { inputs: true, ..Options::default() };
    let mut sources = Vec::new();
    for path in [&format!("wfformat/v1.5/{workflow}"), PRICE_LIST] {
        let bytes = std::fs::read(meter::real_file(path)?).expect("the file is there");
        sources.extend(import::open(path, &bytes, &options, &|_| {}).expect("the file is valid"));
    }
    let mut scenario = import::join(&sources, None).expect("the files go together").scenario;
    scenario.use_real_billing();
    Some(scenario)
}

fn workflows() {
    for name in WORKFLOWS {
        let Some(all) = with_price_list(name) else { continue };
        let name = name.split('-').next().unwrap_or(name);
        measure(&format!("rent: {name} on the price list, against each type alone"), 1, || {
            let front = solve(&all, "best", ALLOWED).front();
            let worst_against = |index: usize| {
                let alone = Scenario { machines: vec![all.machines[index].clone()], ..all.clone() };
                let worst = |seconds| {
                    let points = solve(&alone, "best", seconds).front();
                    points.into_iter().map(|point| shortfall(&front, point)).fold(f64::NEG_INFINITY, f64::max)
                };
                // A type that is far behind after a short search is not given the whole time.
                Some(worst(ALLOWED / 50.0)).filter(|&early| early < -0.03).unwrap_or_else(|| worst(ALLOWED))
            };
            let worst = (0..all.machines.len()).map(worst_against).fold(f64::NEG_INFINITY, f64::max);
            let heft = shortfall(&front, solve(&all, "heft", f64::INFINITY).front()[0]);
            format!(
                "{} points; behind any type by {:.3}%, behind HEFT by {:.3}%",
                front.len(),
                100.0 * worst,
                100.0 * heft
            )
        });
    }
}
