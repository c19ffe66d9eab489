use crate::run;

const HEADER: &str = "rows,columns,cells,buttons,nullity,solvable_one_in,solutions_per_board";

#[test]
fn a_range_gives_every_square_or_rectangle() {
    let rows = "1,2,2,2,1,2,2\n1,3,3,3,0,1,1\n2,2,4,4,0,1,1\n2,3,6,6,2,4,4\n";
    run("analyze --size 1..2x2..3 -o csv", "").gives(0, &format!("{HEADER}\n{rows}"));
    run("solve --all-on 1..6 -o cost", "").gives(0, "1\n4\n5\n4\n15\n28\n");
    run("solve --all-on 1x2..4 -o cost", "").gives(0, "1\n1\n2\n");
    run("solve --all-on 0..3", "").gives(2, "").says("--all-on");
    run("analyze --size 3..99999999", "").gives(2, "").says("99999999");
}

#[test]
fn each_graph_of_a_stream_gets_a_row() {
    let rows = format!("{HEADER},graph\n1,3,3,3,0,1,1,BW\n1,3,3,3,2,4,4,Bw\n1,2,2,2,1,2,2,:An\n");
    run("analyze --graph - -o csv", ">>graph6<<BW\r\nBw\r\n\r\n:An").gives(0, &rows);
    run("analyze --graph - -o csv", "BW\nBw\n:An\nB\nBw\n").gives(2, &rows).says("line 4");
    run("solve --graph - --board 111", "BW\nBw\n").gives(2, "").says("only analyze");
}

#[test]
fn a_long_stream_keeps_its_order() {
    let graphs: Vec<_> = ('?'..='~').map(|edges| format!("C{edges}")).cycle().take(1000).collect();
    let table = run("analyze --graph - -o csv", graphs.join("\n")).out;
    assert!(table.lines().skip(1).map(|row| row.rsplit(',').next().unwrap()).eq(&graphs));
}

#[test]
fn an_empty_stream_is_no_graph() {
    run("analyze --graph -", "[]").gives(2, "").says("the graph is empty");
    run("analyze --graph -", "").gives(2, "").says("standard input is empty");
    assert_eq!(run("analyze --graph - --size 1x2", "[]").status, 0);
}
