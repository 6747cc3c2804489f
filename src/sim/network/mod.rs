//! A client and its server, by the rule in `docs/network.md`. No socket is opened.
//!
//! A lane that is a client has a `Client`, which listens, steers and corrects. Its runner has the
//! `Network`, which is the server and the link to it.

pub mod client;
pub mod link;
pub mod messages;
pub mod network;
pub mod outages;
pub mod prediction;
pub mod record;
pub mod server;
pub mod steering;
pub mod traffic;
