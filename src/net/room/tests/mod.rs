//! A room with real clients, on a clock and a network of the test's own.

mod absence;
mod monkey;
mod toy;
mod world;
