//! One description of each field of a machine or a task. Reading, writing, validation, the JSON Schema, the
//! editor's boxes and the note on what a lab ignores all follow from it.

pub mod text;
pub(super) mod value;

mod spec;

pub use spec::FieldSpec;
pub(super) use spec::labelled;

/// Declares a kind of row as a `record!`, with an enum of its fields, and makes it an `Entry`. A field is
/// `Variant name: Type = default => spec;`, and its type is a `FieldValue`.
macro_rules! row {
    (
        $(#[$meta:meta])*
        $row:ident in $list:literal, with $fields:ident,
        unsaved: [$($unsaved:tt)*],
        { $($(#[$field_meta:meta])* $variant:ident $field:ident: $type:ty = $default:expr => $spec:expr;)* }
    ) => {
        record! {
            $(#[$meta])*
            $row,
            always_written: [name],
            unsaved: [$($unsaved)*],
            { $($(#[$field_meta])* $field: $type = $default;)* }
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum $fields {
            $($variant),*
        }

        // No valid row holds a NaN. With this, two pointers to one row are equal without a look at it.
        impl Eq for $row {}

        impl $row {
            pub(super) fn check_fields(&self, checker: &mut $crate::scenario::check::Checker) {
                $(FieldValue::check(&self.$field, Self::spec($fields::$variant), checker);)*
            }
        }

        impl Entry for $row {
            type Field = $fields;
            const FIELDS: &[$fields] = &[$($fields::$variant),*];
            const NAME: $fields = $fields::Name;
            const COUNT: $fields = $fields::Count;
            const LIST: &str = $list;

            fn spec(field: $fields) -> &'static FieldSpec {
                static SPECS: &[FieldSpec] =
                    &[$(FieldSpec { is_number: <$type>::IS_NUMBER, name: stringify!($field), ..$spec }),*];
                &SPECS[field as usize]
            }

            fn is_set(&self, field: $fields) -> bool {
                match field {
                    $($fields::$variant => <$type as PartialEq>::ne(&self.$field, &$default)),*
                }
            }

            fn text(&self, field: $fields) -> String {
                match field {
                    $($fields::$variant => self.$field.to_text(Self::spec(field))),*
                }
            }

            fn set_text(&mut self, field: $fields, text: &str, decimal: Mark) -> Result<(), Problem> {
                let spec = Self::spec(field);
                match field {
                    $($fields::$variant => self.$field = FieldValue::from_text(text.trim(), spec, decimal)?),*
                }
                Ok(())
            }

            fn id(&self) -> RowId {
                self.id.0
            }

            fn set_id(&mut self, id: RowId) {
                self.id.0 = id;
            }

            fn name(&self) -> &str {
                &self.name
            }

            fn count(&self) -> u32 {
                self.count
            }

            fn named(self, name: String) -> Self {
                Self { name, ..self }
            }
        }
    };
}
