//! Lessons, and the marking of answers. `docs/teaching.md` describes both.

pub mod answers;
pub mod assignment;
mod catalogue;
mod evaluator;
pub mod exercise_form;
pub mod format;
pub mod formula;
mod givens;
mod glossary;
pub mod marking;
mod request;
mod seeding;
mod setting;
pub mod sheet;

pub use catalogue::{LESSONS, read};
pub use request::LessonRequest;
pub use seeding::{set_all, sheet};
pub use setting::SetQuestion;
