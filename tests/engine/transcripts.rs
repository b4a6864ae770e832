//! The examples in the manuals, replayed.
//!
//! In a `fourfall` fence, lines that start with `> ` are the input of a fresh engine and the others are its output.
//! In a `console` fence, a line `$ fourfall ...`, perhaps after `printf '...' |`, is run, and the lines up to the next `$` are its output.
//! In the output, `...` stands for any lines, or after a space for the rest of one. The figures after `nps`, `time`
//! and a search's `nodes` are not compared.

use std::fs;

use crate::harness::run;

struct Transcript<'a> {
    arguments: Vec<&'a str>,
    input: String,
    output: Vec<&'a str>,
}

fn transcripts(manual: &str) -> Vec<Transcript<'_>> {
    let mut found = Vec::new();
    for fence in manual.split("```").skip(1).step_by(2) {
        let lines: Vec<_> = fence.lines().collect();
        match lines[..] {
            ["fourfall", ref lines @ ..] => {
                let (typed, output): (Vec<&str>, _) = lines.iter().partition(|line| line.starts_with("> "));
                let input = typed.iter().flat_map(|line| [&line[2..], "\n"]).collect();
                found.push(Transcript { arguments: Vec::new(), input, output });
            }
            ["console", ref lines @ ..] => {
                found.extend(lines.chunk_by(|_, next| !next.starts_with("$ ")).filter_map(shell_transcript));
            }
            _ => {}
        }
    }
    found
}

fn shell_transcript<'a>(lines: &[&'a str]) -> Option<Transcript<'a>> {
    let command = lines[0].strip_prefix("$ ")?;
    let piped = command.strip_prefix("printf '").and_then(|rest| rest.split_once("' | "));
    let (input, program) = piped.unwrap_or(("", command));
    // The referee's tests replay its own.
    if program.starts_with("referee") {
        return None;
    }
    let names = ["fourfall", "cargo run -q --release", "cargo run --release"];
    let arguments = names.iter().find_map(|name| program.strip_prefix(name));
    let arguments = arguments.unwrap_or_else(|| panic!("{command} cannot be replayed")).split_whitespace();
    Some(Transcript {
        arguments: arguments.filter(|&word| word != "--").collect(),
        input: input.replace("\\n", "\n").replace("\\t", "\t"),
        output: lines[1..].to_vec(),
    })
}

fn without_figures(line: &str) -> Vec<&str> {
    let mut words: Vec<_> = line.split(' ').collect();
    for index in 1..words.len() {
        let name = words[index - 1];
        if name == "nps" || name == "time" || name == "nodes" && !line.starts_with("ok perft") {
            words[index] = "";
        }
    }
    words
}

fn line_fits(expected: &str, printed: &str) -> bool {
    match expected.strip_suffix(" ...") {
        Some(start) => without_figures(printed).starts_with(&without_figures(start)),
        None => without_figures(printed) == without_figures(expected),
    }
}

fn fits(expected: &[&str], printed: &[String]) -> bool {
    match (expected, printed) {
        (["...", rest @ ..], _) => (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..])),
        ([line, rest @ ..], [first, others @ ..]) => line_fits(line, first) && fits(rest, others),
        _ => expected.is_empty() && printed.is_empty(),
    }
}

fn replay(manual: &str) -> usize {
    let transcripts = transcripts(manual);
    for Transcript { arguments, input, output } in &transcripts {
        let printed = run(arguments, input.as_str()).lines;
        assert!(
            fits(output, &printed),
            "the manual says\n{}\nbut\n{input}gives\n{}",
            output.join("\n"),
            printed.join("\n")
        );
    }
    transcripts.len()
}

#[test]
fn the_examples_in_the_manuals_are_what_the_engine_prints() {
    assert!(replay(include_str!("../../protocol.md")) >= 8);
    replay(include_str!("../../README.md"));
    let pages =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap().map(|page| page.unwrap().path());
    let pages = pages.filter(|page| page.extension().is_some_and(|extension| extension == "md"));
    assert!(pages.map(|page| replay(&fs::read_to_string(page).unwrap())).sum::<usize>() >= 5);
}

#[test]
#[should_panic(expected = "the manual says")]
fn a_stale_example_is_caught() {
    replay("```fourfall\n> perft 1\n...\nok perft 1 nodes 8\n```");
}
