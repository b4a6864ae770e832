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

/// `-2.0` for the `-2,0`, `(2)` and `2-` of other languages and of accountants.
pub fn plain_number(word: &str) -> String {
    let negative =
        word.strip_prefix('(').and_then(|word| word.strip_suffix(')')).or_else(|| word.strip_suffix('-'));
    negative
        .filter(|_| word != "-")
        .map_or(word.to_owned(), |magnitude| format!("-{magnitude}"))
        .replace(',', ".")
}

/// The digits of a text that was taken for a number and saved as `4453.0` or `4.453E+03`, or `None` if some were
/// rounded away. Other text stays.
pub fn plain_digits(text: &str) -> Option<Cow<'_, str>> {
    /// A spreadsheet keeps this many digits of a number, and writes zeros for the rest.
    const KEPT: usize = 15;
    /// A floating-point number is printed with up to this many digits, of which the last are made up.
    const PRINTED: usize = 17;
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (mantissa, exponent) =
        text.split_once(['e', 'E']).map_or((text, None), |(left, right)| (left, Some(right)));
    let parts = match exponent {
        Some(exponent) if exponent.starts_with('+') => {
            mantissa.split_once(['.', ',']).or(Some((mantissa, "0")))
        }
        _ => mantissa.split_once('.'),
    };
    let Some((whole, fraction)) = parts.filter(|(whole, fraction)| is_digits(whole) && is_digits(fraction))
    else {
        let is_rounded = text.len() > PRINTED && is_digits(text) && text.trim_end_matches('0').len() <= KEPT;
        return (!is_rounded).then_some(text.into());
    };
    let kept = fraction.trim_end_matches('0');
    match exponent.map(str::parse::<usize>) {
        None if kept.is_empty() => Some(whole.into()),
        Some(Ok(places)) => (places == kept.len() && !(KEPT..PRINTED).contains(&places))
            .then(|| format!("{whole}{kept}").into()),
        _ => Some(text.into()),
    }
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
