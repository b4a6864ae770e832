//! The referee, run as users run it, against the real engine and against scripted ones.
#![cfg(feature = "cli")]

mod harness;
mod humans;
mod lengths;
mod manual;
mod matches;
mod misbehaviour;
mod openings;
mod puppet;
mod records;
mod tournaments;
mod ugi;
mod ways_out;

// The harness compiles the puppet as a program of its own. It is a module too, so that lints reach it.
const _: fn() = puppet::main;
