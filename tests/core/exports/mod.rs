//! Charts, and the files that a run is exported as.

mod merging;
