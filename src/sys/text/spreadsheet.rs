//! What spreadsheets make of a cell.

use std::borrow::Cow;

/// Whether a text starts with what a spreadsheet shows for a formula that failed.
pub fn is_error_value(text: &str) -> bool {
    const ERRORS: [&str; 10] =
        ["#REF!", "#N/A", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"];
    text.starts_with('#') && ERRORS.iter().any(|error| text.starts_with(error))
}

/// Whether a text is what tables have for a value that is not there.
pub fn is_missing(text: &str) -> bool {
    ["", "na", "n/a", "#n/a", "nan", "null", "none"].iter().any(|missing| missing.eq_ignore_ascii_case(text))
}

/// Whether a spreadsheet would run a cell, once any guards before it are gone.
fn is_formula(text: &str) -> bool {
    if text.as_bytes().first().is_none_or(u8::is_ascii_alphanumeric) {
        return false;
    }
    let text = text.trim_start_matches('\'');
    text.starts_with(['\t', '\r'])
        || text.trim_start().starts_with(['=', '@'])
        || text.trim_start().starts_with(['+', '-']) && text.len() > 1 && text.parse::<f64>().is_err()
}

/// The text with an apostrophe before it, if that is needed to keep it text.
pub fn with_formula_guard(text: &str) -> Cow<'_, str> {
    if is_formula(text) { format!("'{text}").into() } else { text.into() }
}

/// Undoes [`with_formula_guard`].
pub fn without_formula_guard(text: &str) -> &str {
    text.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_guarded_and_read_back_and_numbers_are_left_alone() {
        for text in ["=1+1", "@SUM(A1)", "+A1", "-2+3", " =1", "\t=1", "'=1"] {
            assert_eq!(with_formula_guard(text), format!("'{text}"));
            assert_eq!(without_formula_guard(&with_formula_guard(text)), text);
        }
        for text in ["-2", "+3.5", "-", "4453", "'tis", ""] {
            assert_eq!((with_formula_guard(text).as_ref(), without_formula_guard(text)), (text, text));
        }
    }
}
