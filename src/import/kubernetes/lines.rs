//! Finds the line of a path such as `spec.containers[1].name`. The parsers tell where they are only in an
//! error, so this walks to the path and fails there.

use crate::scenario::read::syntax;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use std::fmt;

/// A field that is missing has the line of its parent.
pub(super) fn line_of(document: &str, path: &str) -> usize {
    let parents = path.rmatch_indices(['.', '[']).map(|(at, _)| &path[..at]).take(4);
    let first_line =
        || document.lines().take_while(|line| line.trim().is_empty() || line.starts_with('#')).count() + 1;
    [path].into_iter().chain(parents).find_map(|path| seek(document, path)).unwrap_or_else(first_line)
}

fn seek(document: &str, path: &str) -> Option<usize> {
    if syntax::is_json(document) {
        return Some(Seek(path).deserialize(&mut serde_json::Deserializer::from_str(document)).err()?.line());
    }
    let options = syntax::yaml_options(document, true);
    let error = serde_saphyr::with_deserializer_from_str_with_options(document, options, |parser| {
        Seek(path).deserialize(parser)
    });
    Some(error.err()?.location()?.line() as usize)
}

/// Holds the rest of the path. It fails on any scalar, too.
struct Seek<'a>(&'a str);

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seek<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(verbatim!("the path"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        for index in 0.. {
            let item = match self.0.strip_prefix(&format!("[{index}]")) {
                Some(rest) => items.next_element_seed(Seek(rest))?,
                None => items.next_element::<IgnoredAny>()?.map(drop),
            };
            if item.is_none() {
                break;
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(rest) = fields.next_key_seed(Key(self.0.strip_prefix('.').unwrap_or(self.0)))? {
            match rest {
                Some(rest) => fields.next_value_seed(Seek(rest))?,
                None => drop(fields.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }
}

/// Gives the rest of the path if the key is on it, and fails if the path ends here.
struct Key<'a>(&'a str);

impl<'de, 'a> DeserializeSeed<'de> for Key<'a> {
    type Value = Option<&'a str>;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        let key = <String as serde::Deserialize>::deserialize(parser)?;
        if self.0.is_empty() || self.0 == key {
            return Err(D::Error::custom("here"));
        }
        Ok(self.0.strip_prefix(&key).filter(|rest| rest.starts_with(['.', '['])))
    }
}
