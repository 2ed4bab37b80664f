//! A sweep: its form beside its results.

use super::compare::Props;
use super::controls::{self, Change};
use super::pool::{Event, Gathered, Pool};
use super::{results, setup};
use crate::base::problem::Problems;
use crate::engine;
use crate::experiment::form::{Form, Menu, Preset};
use crate::experiment::{Job, View, Want};
use crate::web::app::use_editing;
use crate::web::widgets::segments;
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

thread_local! {
    /// Each lab's last sweep, so that a look at another view does not cost its results.
    static KEPT: RefCell<Vec<(Form, Gathered)>> = const { RefCell::new(Vec::new()) };
}

#[component]
pub fn Sweep() -> Html {
    let editing = use_editing();
    html! { <Sweeping lab={editing.item.lab} scenario={editing.scenario} /> }
}

enum Message {
    Menu(Result<Menu, Problems>),
    Edit(Change),
    /// With this form, or the one that is there.
    Start(Option<Box<Form>>),
    Cancel,
    Show(String),
    Tabulate(bool),
    Save(Want),
    Pool(Event),
}

struct Sweeping {
    menu: Option<Rc<Menu>>,
    /// Has no lab until the menu has come.
    form: Form,
    pool: Pool,
    metric: String,
    shows_table: bool,
}

impl Component for Sweeping {
    type Message = Message;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let (link, lab) = (context.link(), context.props().lab);
        let kept = KEPT.with_borrow_mut(|kept| kept.extract_if(.., |(form, _)| form.lab == lab).next());
        let (form, gathered) = kept.unwrap_or_default();
        let mut pool = Pool::new(link.callback(Message::Pool), gathered);
        pool.reporter
            .ask(engine::Job::Experiment(Job::Menu { lab: lab.into() }), link.callback(Message::Menu));
        Self { menu: None, form, pool, metric: String::new(), shows_table: false }
    }

    fn destroy(&mut self, _: &Context<Self>) {
        if !self.form.lab.is_empty() {
            KEPT.with_borrow_mut(|kept| kept.push((self.form.clone(), self.pool.leave())));
        }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Menu(Ok(menu)) => {
                if self.form.lab.is_empty() {
                    self.form = menu.presets[0].form.clone();
                }
                self.menu = Some(menu.into());
            }
            Message::Menu(Err(problems)) => self.pool.gathered.problems = Some(problems),
            Message::Edit(change) => change(&mut self.form),
            Message::Start(form) => {
                if let Some(form) = form {
                    self.form = *form;
                }
                self.pool.start(&context.props().scenario, &self.form, true);
            }
            Message::Cancel => self.pool.cancel(),
            Message::Show(metric) => self.metric = metric,
            Message::Tabulate(shows_table) => self.shows_table = shows_table,
            Message::Save(Want::Csv) => self.pool.save(Want::Csv, "sweep.csv"),
            Message::Save(want) => self.pool.save(want, "sweep.json"),
            Message::Pool(event) => return self.pool.hear(event),
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let link = context.link();
        let Some(menu) = &self.menu else {
            let is_busy = self.pool.gathered.problems.is_none();
            return html! {
                <div class="experiment panel empty" aria-busy={is_busy.to_string()}>
                    {is_busy.then_some("Starting…")}{controls::problems(&self.pool)}
                </div>
            };
        };
        let results = match &self.pool.gathered.view {
            Some(view) => self.results(context, view),
            None if self.pool.is_busy() => {
                html! { <div class="panel empty"><p>{"The charts fill in as the runs end."}</p></div> }
            }
            None => gallery(menu, &link.callback(|form| Message::Start(Some(form)))),
        };
        html! {
            <div class="experiment sweep" aria-busy={self.pool.is_busy().to_string()}>
                <form class="panel" aria-label="What to sweep" onsubmit={controls::submit(link.callback(|()| Message::Start(None)))}>
                    <div class="scroller">{setup::fields(context.props().lab, menu, &self.form, &link.callback(Message::Edit))}</div>
                    {controls::problems(&self.pool)}
                    {controls::running(&self.pool, "Run sweep", link.callback(|()| Message::Cancel))}
                </form>
                {results}
            </div>
        }
    }
}

impl Sweeping {
    fn results(&self, context: &Context<Self>, view: &Rc<View>) -> Html {
        let (link, gathered) = (context.link(), &self.pool.gathered);
        let has_changed =
            gathered.scenario.as_ref().is_some_and(|then| !Rc::ptr_eq(then, &context.props().scenario));
        let changed = has_changed.then_some("The scenario has changed since this sweep ran.");
        let is_stale = gathered.is_stale();
        html! {
            <div class={classes!("experiment-results", is_stale.then_some("stale"))} inert={is_stale}>
                <div class="experiment-bar">
                    {segments("Results as", &[("Charts", false), ("Table", true)], self.shows_table, link.callback(Message::Tabulate))}
                    if !self.shows_table {
                        {results::tab_menu("Metric", view, &self.metric, link.callback(Message::Show))}
                    }
                    <p class="hint"></p>
                    {results::files(link.callback(Message::Save))}
                </div>
                <p class="hint headline">{&view.digest.headline}</p>
                {results::notes(changed.into_iter().chain(view.digest.notes.iter().map(String::as_str)))}
                if self.shows_table {
                    {results::table(&view.digest, "Means")}
                } else {
                    {results::charts(view, &self.metric)}
                }
            </div>
        }
    }
}

fn gallery(menu: &Menu, start: &Callback<Box<Form>>) -> Html {
    let card = |preset: &Preset| {
        let form = preset.form.clone();
        let onclick = start.reform(move |_| form.clone().into());
        html! {
            <li>
                <div><b>{&preset.title}</b><p class="hint">{&preset.summary}</p></div>
                <button type="button" aria-label={format!("Run: {}", preset.title)} {onclick}>{"Run"}</button>
            </li>
        }
    };
    html! {
        <div class="sweep-gallery">
            <h2>{"See how the results change as one thing varies"}</h2>
            <p class="hint">{"Run one of these, or fill in the form. A sweep uses all your cores."}</p>
            <ul>{for menu.presets.iter().map(card)}</ul>
        </div>
    }
}
