//! What the other programs of this package share with the engine's.

pub use super::{
    pool::map_with_workers,
    serve::terminal::{Board, Editor, FIRST_LEVEL, Look, Typed, restore_terminal, words},
    signals::on_any_ending,
};

/// The parser of `--columns-from`.
pub fn columns_from() -> impl clap::builder::TypedValueParser<Value = crate::ColumnsFrom> {
    super::common::columns_from()
}
