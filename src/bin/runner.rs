//! The web worker that runs whole jobs: comparisons, sweeps, exports and marking.

fn main() {
    beamlab::worker::start_runner();
}
