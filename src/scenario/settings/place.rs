//! The settings of Place.

record! {
    /// Settings of the Place lab.
    PlaceSettings,
    always_written: [],
    {}
}
