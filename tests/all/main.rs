//! The one integration-test binary.

#![expect(clippy::disallowed_methods, reason = "tests read files and wait for programs")]
#![expect(clippy::float_cmp, reason = "many right values are exact")]

mod timing;
mod vectors;
