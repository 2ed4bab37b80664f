//! One description of an object in a scenario, from which its default, its reader and its writers follow.

/// Declares a struct whose fields each have a default. A file leaves out a field that has its default, unless
/// it is `always_written`. The bytes for a worker name no fields, so they hold them all. Comments become the
/// JSON Schema's descriptions. What is `never_stored` is in those bytes alone.
///
/// `Deserialize` is for those bytes alone: it checks nothing. Files are read through `Read`.
macro_rules! record {
    (
        $(#[$meta:meta])*
        $name:ident,
        always_written: [$($always:ident),*],
        $(unsaved: [$($unsaved:ident: $unsaved_type:ty),*],)?
        $(never_stored: [$($sent:ident: $sent_type:ty),*],)?
        { $($(#[$field_meta:meta])* $field:ident: $type:ty = $default:expr $(, read_by $read:path)?;)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Deserialize)]
        #[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
        #[cfg_attr(feature = "cli", schemars(transform = $crate::scenario::record::show_defaults::<$name>))]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $($(#[serde(skip)] pub $unsaved: $unsaved_type,)*)?
            $($(#[cfg_attr(feature = "cli", schemars(skip))] pub $sent: $sent_type,)*)?
            $($(#[$field_meta])* pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($($unsaved: Default::default(),)*)? $($($sent: Default::default(),)*)? $($field: $default),* }
            }
        }

        #[allow(unused_mut, unused_variables, dead_code, reason = "a record may have no fields")]
        impl $name {
            pub(in $crate::scenario) fn read_fields(fields: &mut $crate::scenario::read::input::Fields) -> Self {
                let mut record = Self::default();
                $(fields.set(stringify!($field), &mut record.$field, record!(@reader $($read)?));)*
                record
            }

            fn write_fields<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                const ALWAYS: &[&str] = &[$(stringify!($always)),*];
                let is_file = serializer.is_human_readable();
                let most = <[&str]>::len(&[$(stringify!($field)),*]);
                let mut out = serializer.serialize_struct(stringify!($name), most)?;
                $($(if !is_file {
                    serde::ser::SerializeStruct::serialize_field(&mut out, stringify!($sent), &self.$sent)?;
                })*)?
                $(if !is_file || ALWAYS.contains(&stringify!($field)) || <$type as PartialEq>::ne(&self.$field, &$default) {
                    serde::ser::SerializeStruct::serialize_field(&mut out, stringify!($field), &self.$field)?;
                })*
                serde::ser::SerializeStruct::end(out)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.write_fields(serializer)
            }
        }

        impl $crate::scenario::read::input::Read for $name {
            fn read(input: &$crate::scenario::read::input::Input) -> Option<Self> {
                input.object(Self::read_fields)
            }

            fn stand_in() -> Option<Self> {
                Some(Self::default())
            }
        }
    };
    (@reader) => { $crate::scenario::read::input::Read::read };
    (@reader $read:path) => { $read };
}

/// No field of a record is required, and one that is always written shows its default.
#[cfg(feature = "cli")]
pub(super) fn show_defaults<T: Default + serde::Serialize>(schema: &mut schemars::Schema) {
    schema.remove("required");
    let defaults = serde_json::json!(T::default());
    for (name, default) in defaults.as_object().into_iter().flatten() {
        if let Some(properties) = schema.get_mut("properties") {
            properties[name]["default"] = default.clone();
        }
    }
}
