//! The transcripts in the manual, replayed. `...` stands for any lines, and the time for a move is not compared.

use crate::harness::Room;

fn timeless(text: &str) -> String {
    let words: Vec<_> = text.split(' ').collect();
    let is_time = |index: usize| words.get(index + 1) == Some(&"ms");
    (0..words.len()).filter(|&index| !is_time(index)).map(|index| words[index]).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_transcripts_are_what_the_referee_prints() {
    let manual = include_str!("../../docs/referee.md").replace('\r', "");
    let transcripts: Vec<_> =
        manual.split("```").filter_map(|fence| fence.strip_prefix("console\n$ referee ")).collect();
    assert_eq!(transcripts.len(), 2);
    for (call, expected) in transcripts.iter().filter_map(|transcript| transcript.split_once('\n')) {
        let [printed, expected] = [&Room::new().run(call).exits(0).stdout, expected].map(timeless);
        let fits = expected
            .split_once("...\n")
            .map_or(printed == expected, |(start, end)| printed.starts_with(start) && printed.ends_with(end));
        assert!(fits, "the manual says\n{expected}\nbut the referee prints\n{printed}");
    }
}
