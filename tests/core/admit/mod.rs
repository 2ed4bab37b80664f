//! Admit.
