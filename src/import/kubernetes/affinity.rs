//! Node affinity, pod affinity and spread constraints. An unknown field here is an error, since a slip
//! would otherwise drop a rule.

use super::context::{Context, label, labels};
use crate::scenario::kubernetes::NAMESPACE_KEY;
use crate::scenario::pod::{Neighbours, Spread};
use crate::scenario::read::input::{Fields, Input, text, whole};
use crate::scenario::rule::{Condition, NAME_KEY, Operator, Rule, Test};
use crate::scenario::{Labels, Task};

const REQUIRED: &str = "requiredDuringSchedulingIgnoredDuringExecution";
const PREFERRED: &str = "preferredDuringSchedulingIgnoredDuringExecution";

/// Selectors of pods have only the first four.
const OPERATORS: [(&str, Operator); 6] = verbatim!([
    ("In", Operator::In),
    ("NotIn", Operator::AbsentOrNotIn),
    ("Exists", Operator::Exists),
    ("DoesNotExist", Operator::DoesNotExist),
    ("Gt", Operator::WholeGt),
    ("Lt", Operator::WholeLt),
]);

pub(super) fn read(spec: &mut Fields, context: &Context, task: &mut Task) {
    let all = |fields: &mut Fields| {
        let pods = |input: &Input| input.object(|fields| pod_affinity(fields, context));
        let rules = fields.get("nodeAffinity", |input| input.object(node_affinity)).unwrap_or_default();
        (
            rules,
            fields.get("podAffinity", pods).unwrap_or_default(),
            fields.get("podAntiAffinity", pods).unwrap_or_default(),
        )
    };
    let rules;
    (rules, task.near, task.apart) = spec.get("affinity", |input| input.object(all)).unwrap_or_default();
    task.rules.extend(rules);
    spec.set("topologySpreadConstraints", &mut task.spread, |list| {
        list.objects(|fields| spread(fields, context))
    });
}

fn node_affinity(fields: &mut Fields) -> Vec<Rule> {
    let required = |input: &Input| {
        if input.is_list() {
            let remedy = say!(
                "Put the terms under nodeSelectorTerms. Only a preferred affinity is a list with weights"
            );
            return input.refuse(say!("a required node affinity is not a list"), remedy);
        }
        let terms = |list: &Input| list.not_empty(list.list(node_term)?);
        input.object(|fields| fields.require("nodeSelectorTerms", terms))?
    };
    // One term is a rule for each of its conditions, so that an explanation can tell them apart.
    let mut rules = match fields.get(REQUIRED, required).unwrap_or_default() {
        terms if terms.len() <= 1 => terms.concat().into_iter().map(Rule::required).collect(),
        terms => vec![Rule { test: Test::Any(terms), prefer: false, weight: 1.0 }],
    };
    let preference = |fields: &mut Fields| {
        let weight = fields.require("weight", weight);
        let term = fields.require("preference", node_term);
        let test = match <[_; 1]>::try_from(term?) {
            Ok([condition]) => Test::One(condition),
            Err(term) => Test::Any(vec![term]),
        };
        Some(Rule { test, prefer: true, weight: weight? })
    };
    rules.extend(
        fields.get(PREFERRED, |list| list.list(|input| input.object(preference)?)).unwrap_or_default(),
    );
    rules
}

fn node_term(input: &Input) -> Option<Vec<Condition>> {
    let conditions = input.object(|fields| {
        let each = |name| fields.get(name, |list| expressions(list, &OPERATORS)).unwrap_or_default();
        ["matchExpressions", "matchFields"].map(each).concat()
    })?;
    // An empty term matches no node.
    Some(if conditions.is_empty() {
        vec![fixed(NAME_KEY, Operator::DoesNotExist, Vec::new())?]
    } else {
        conditions
    })
}

fn expressions(list: &Input, operators: &[(&str, Operator)]) -> Option<Vec<Condition>> {
    list.list(|input| {
        input.object(|fields| {
            let key = fields.require("key", text);
            let operator = fields.require("operator", |name| name.choice(operators));
            let values = fields.get("values", |list| list.list(label)).unwrap_or_default();
            input.accept(Condition::new(&key?, operator?, values))
        })?
    })
}

pub(super) fn equalities(input: &Input, labels: Labels) -> Option<Vec<Condition>> {
    labels
        .into_iter()
        .map(|(key, value)| input.accept(Condition::new(&key, Operator::Eq, vec![value])))
        .collect()
}

fn fixed(key: &str, operator: Operator, values: Vec<String>) -> Option<Condition> {
    Condition::new(key, operator, values).ok()
}

fn weight(input: &Input) -> Option<f64> {
    match whole(input)? {
        weight @ 1..=100 => Some(weight.into()),
        weight => input.refuse(say!("the weight cannot be {weight}", weight), say!("Use 1 to 100")),
    }
}

fn pod_affinity(fields: &mut Fields, context: &Context) -> Vec<Neighbours> {
    let term = |input: &Input| {
        input.object(|fields| {
            let mut pods = selector(fields, context).unwrap_or_else(nobody);
            pods.extend(namespaces(fields, context));
            Neighbours { pods, by: topology(fields), ..Neighbours::default() }
        })
    };
    let preference = |fields: &mut Fields| {
        let weight = fields.require("weight", weight);
        let term = fields.require("podAffinityTerm", term);
        Some(Neighbours { prefer: true, weight: weight?, ..term? })
    };
    let required = fields.get(REQUIRED, |list| list.list(term)).unwrap_or_default();
    [required, fields.get(PREFERRED, |list| list.list(|input| input.object(preference)?)).unwrap_or_default()]
        .concat()
}

fn topology(fields: &mut Fields) -> String {
    let key = |input: &Input| match input.unless_empty() {
        Some(input) => text(input),
        None => {
            input.refuse(say!("the key is empty"), say!("Give a node label, such as kubernetes.io/hostname"))
        }
    };
    fields.require("topologyKey", key).unwrap_or_default()
}

pub(super) fn label_selector(input: &Input) -> Option<Vec<Condition>> {
    input.object(|fields| {
        let equal = fields.get("matchLabels", |input| equalities(input, labels(input)?)).unwrap_or_default();
        [equal, fields.get("matchExpressions", |list| expressions(list, &OPERATORS[..4])).unwrap_or_default()]
            .concat()
    })
}

fn nobody() -> Vec<Rule> {
    let operators = [Operator::Exists, Operator::DoesNotExist].into_iter();
    operators.flat_map(|operator| fixed(NAMESPACE_KEY, operator, Vec::new())).map(Rule::required).collect()
}

fn selector(fields: &mut Fields, context: &Context) -> Option<Vec<Rule>> {
    let mut conditions = fields.get("labelSelector", label_selector);
    for (field, operator) in
        [("matchLabelKeys", Operator::Eq), ("mismatchLabelKeys", Operator::AbsentOrNotIn)]
    {
        let keys = fields.get(field, |list| list.list(text)).unwrap_or_default();
        let own = |key: &String| fixed(key, operator, vec![context.labels.get(key)?.clone()]);
        conditions.iter_mut().for_each(|conditions| conditions.extend(keys.iter().filter_map(own)));
    }
    Some(conditions?.into_iter().map(Rule::required).collect())
}

/// Those that it lists, and those that it selects.
fn namespaces(fields: &mut Fields, context: &Context) -> Vec<Rule> {
    let listed = fields.get("namespaces", |list| list.list(text));
    let listed = listed.and_then(|names| fixed(NAMESPACE_KEY, Operator::In, names));
    let on_namespace = |condition: &Condition| {
        let key = match condition.key() {
            "kubernetes.io/metadata.name" => NAMESPACE_KEY.into(),
            key => format!("{NAMESPACE_KEY}/{key}"),
        };
        fixed(&key, condition.operator(), condition.values().to_vec())
    };
    let selected = fields.get("namespaceSelector", label_selector);
    match (listed, selected.map(|all| Vec::from_iter(all.iter().filter_map(on_namespace)))) {
        (Some(listed), Some(selected)) if !selected.is_empty() => {
            vec![Rule { test: Test::Any(vec![vec![listed], selected]), prefer: false, weight: 1.0 }]
        }
        (_, Some(selected)) => selected.into_iter().map(Rule::required).collect(),
        (listed, None) => Vec::from_iter(listed.or_else(|| own_namespace(context)).map(Rule::required)),
    }
}

fn own_namespace(context: &Context) -> Option<Condition> {
    fixed(NAMESPACE_KEY, Operator::Eq, vec![context.namespace.clone()])
}

fn spread(fields: &mut Fields, context: &Context) -> Spread {
    let positive = |input: &Input| match whole(input)? {
        0 => input.refuse(say!("it cannot be 0"), say!("Use 1 or more")),
        number => Some(number),
    };
    let honours = |input: &Input| input.choice(verbatim!(&[("Honor", true), ("Ignore", false)]));
    let is_soft = |input: &Input| input.choice(&[("DoNotSchedule", false), ("ScheduleAnyway", true)]);
    // In a spread, an empty selector counts no pod either.
    let mut pods = selector(fields, context).filter(|rules| !rules.is_empty()).unwrap_or_else(nobody);
    pods.extend(own_namespace(context).map(Rule::required));
    Spread {
        pods,
        by: topology(fields),
        max_skew: fields.require("maxSkew", positive).unwrap_or(1),
        min_domains: fields.get("minDomains", positive).unwrap_or(1),
        prefer: fields.get("whenUnsatisfiable", is_soft).unwrap_or(false),
        ignore_rules: fields.get("nodeAffinityPolicy", honours) == Some(false),
        honor_taints: fields.get("nodeTaintsPolicy", honours) == Some(true),
    }
}
