//! The app. The page edits and draws; its workers solve and import.

mod app;
mod browser;
mod charts;
mod dialogs;
mod drafts;
mod editor;
mod header;
mod highlight;
mod notices;
mod plan;
mod player;
mod widgets;
mod workers;

pub fn start_app() {
    let root = gloo::utils::document().get_element_by_id("app").expect("index.html has #app");
    root.set_text_content(None);
    yew::Renderer::<app::App>::with_root(root).render();
}
