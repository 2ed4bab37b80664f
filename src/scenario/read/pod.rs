//! Reads the fields of a task that come from Kubernetes.

use super::input::{Fields, Input, boolean, number, text, whole};
use super::rules::rule;
use crate::scenario::Task;
use crate::scenario::pod::{Autoscale, Neighbours, Spread};

pub fn read(fields: &mut Fields, task: &mut Task) {
    task.node = fields.get("node", text);
    fields.set("daemon", &mut task.daemon, boolean);
    fields.set("near", &mut task.near, |list| list.objects(neighbours));
    fields.set("apart", &mut task.apart, |list| list.objects(neighbours));
    fields.set("spread", &mut task.spread, |list| list.objects(spread));
    task.autoscale = fields.get("autoscale", |input| input.object(autoscale)).map(Box::new);
}

fn neighbours(fields: &mut Fields) -> Neighbours {
    let mut term = Neighbours::default();
    fields.set("pods", &mut term.pods, |list| list.list(rule));
    fields.set("by", &mut term.by, text);
    fields.set("prefer", &mut term.prefer, boolean);
    fields.set("weight", &mut term.weight, number);
    term
}

fn spread(fields: &mut Fields) -> Spread {
    let mut spread = Spread::default();
    fields.set("pods", &mut spread.pods, |list| list.list(rule));
    fields.set("by", &mut spread.by, text);
    fields.set("max_skew", &mut spread.max_skew, whole);
    fields.set("min_domains", &mut spread.min_domains, whole);
    fields.set("prefer", &mut spread.prefer, boolean);
    fields.set("ignore_rules", &mut spread.ignore_rules, boolean);
    fields.set("honor_taints", &mut spread.honor_taints, boolean);
    spread
}

fn autoscale(fields: &mut Fields) -> Autoscale {
    let mut autoscale = Autoscale::default();
    fields.set("min", &mut autoscale.min, whole);
    fields.set("target", &mut autoscale.target, number);
    fields.set("load", &mut autoscale.load, |list| list.list(point));
    autoscale
}

fn point(input: &Input) -> Option<[f64; 2]> {
    let numbers = input.list(number)?.try_into().ok();
    numbers.or_else(|| input.refuse("a point is not two numbers", "Write [seconds, cores]"))
}
