//! The heuristic search on positions in which a plausible move throws the result away.

use crate::data::{fourfall, rows};

#[test]
#[ignore = "reads ../shared/data"]
fn threat_at_depth_8_keeps_the_result_in_few_nodes() {
    let rows = rows::<8>("classic/choices.tsv");
    let search =
        |row: &[String; 8]| format!("position startpos moves {}; go depth 8 heuristic threat\n", row[0]);
    let lines = fourfall(&["--strict"], &rows.iter().map(search).collect::<String>());
    let searches: Vec<_> = lines.split_inclusive(|line| line.starts_with("bestmove")).collect();
    assert_eq!(searches.len(), rows.len());

    let (mut kept, mut nodes) = (0, 0);
    for (row, search) in rows.iter().zip(searches) {
        let [.., last_info, bestmove] = search else { panic!("no info for {}", row[0]) };
        let result = |score: &String| score.parse::<i32>().ok().map(i32::signum);
        let best = row[1..].iter().map(result).max().unwrap();
        kept += usize::from(result(&row[number_after("bestmove", bestmove)]) == best);
        nodes += number_after("nodes", last_info);
    }
    println!("kept {kept} of {} in {nodes} nodes", rows.len());
    assert!(kept * 100 >= rows.len() * 95 && nodes <= 3_710_000);
}

fn number_after(name: &str, line: &str) -> usize {
    line.split(' ').skip_while(|&word| word != name).nth(1).unwrap().parse().unwrap()
}
