//! A lesson that a student has open.

use super::{ask, progress};
use crate::base::problem::Problems;
use crate::lesson::LessonRequest;
use crate::lesson::answers::{Progress, Source};
use crate::lesson::sheet::Sheet;
use std::rc::Rc;
use yew::Callback;

/// A lesson, with this student's numbers.
#[derive(PartialEq)]
pub struct Opened {
    pub source: Source,
    pub seed: u32,
    pub sheet: Sheet,
}

impl Opened {
    /// Goes on with the saved progress, unless the student wants new numbers.
    pub(crate) fn fetch(source: Source, is_afresh: bool, then: Callback<Result<Rc<Self>, Problems>>) {
        let start = progress::load(&source).filter(|_| !is_afresh).unwrap_or_else(|| progress::fresh(source));
        let source = start.source.clone();
        let seed = start.seed;
        ask(
            |reply| LessonRequest::Open { source, seed, reply },
            move |sheet: Result<Sheet, _>| {
                then.emit(sheet.map(|sheet| {
                    // Another tab may have answered while the questions were being set.
                    let saved = progress::load(&start.source).filter(|saved| saved.seed == start.seed);
                    progress::save(&Progress {
                        title: sheet.title.clone(),
                        ..saved.unwrap_or_else(|| start.clone())
                    });
                    Rc::new(Self { source: start.source.clone(), seed: start.seed, sheet })
                }));
            },
        );
    }

    /// Read anew each time, since another tab may have added to it. `None` if that has taken new numbers.
    pub(super) fn progress(&self) -> Option<Progress> {
        Some(progress::load(&self.source).unwrap_or_else(|| self.blank()))
            .filter(|saved| saved.seed == self.seed)
    }

    pub(super) fn blank(&self) -> Progress {
        Progress { title: self.sheet.title.clone(), ..Progress::new(self.source.clone(), self.seed) }
    }
}
