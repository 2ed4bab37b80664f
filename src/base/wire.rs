//! Messages between the page and its workers, as bytes. Reading JSON instead would take the page several
//! times as long, and add a tenth to its download.
//!
//! The bytes name no fields, so a message's types may not skip a field, flatten one or go untagged.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::marker::PhantomData;

pub fn write(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("messages are plain data")
}

pub fn read<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("the page and the workers come from one build")
}

/// A value that is already written, so that whoever only carries it needs none of its code.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Packed<T>(ByteBuf, PhantomData<T>);

impl<T: Serialize + DeserializeOwned> Packed<T> {
    pub fn new(value: &T) -> Self {
        Self(write(value).into(), PhantomData)
    }

    pub fn unpacked(&self) -> T {
        read(&self.0)
    }
}

/// Stands in a request for its answer. The asker and the worker meet at its type, so the compiler checks
/// that what is read is what was written.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Reply<T>(PhantomData<T>);

/// Only a [`Reply`] makes one.
#[derive(Serialize, Deserialize)]
pub struct Replied(ByteBuf);

impl<T: Serialize + DeserializeOwned> Reply<T> {
    /// The request that `make` builds, and the way to read its answer.
    pub fn ask<R>(make: impl FnOnce(Self) -> R) -> (R, fn(Replied) -> T) {
        (make(Self(PhantomData)), |replied| read(&replied.0))
    }

    pub fn with(self, answer: &T) -> Replied {
        Replied(write(answer).into())
    }
}
