use crate::notation::ReadError;
use crate::read::Reader;
use crate::settings::Options;
use unlit_core::model::Puzzle;

/// What a graph means for a row of so many cells.
#[derive(Debug, PartialEq)]
struct Reading {
    /// Each edge as two digits, such as `12 23`.
    edges: String,
    names: String,
    notes: String,
}

fn read(text: &str, cells: usize) -> Result<Reading, ReadError> {
    let (mut options, board) = (Options::default(), "X".repeat(cells));
    options.set("graph", text)?;
    let mut reader = Reader::new(board.as_bytes(), &options)?;
    let entry = reader.next().unwrap()?;
    let mut edges = Vec::new();
    for (button, effects) in Puzzle::for_board(&entry.rules, &entry.board)?.all_effects().iter().enumerate() {
        let later = effects.iter().filter(|effect| effect.cell > button);
        edges.extend(later.map(|effect| format!("{}{}", button + 1, effect.cell + 1)));
    }
    let names: Vec<_> =
        entry.rules.wiring().unwrap_or_default().iter().filter_map(|button| button.name()).collect();
    Ok(Reading {
        edges: edges.join(" "),
        names: names.join("|"),
        notes: reader.take_notes().iter().map(ToString::to_string).collect(),
    })
}

#[test]
fn a_triangle_with_a_tail_is_read_however_it_is_written() {
    let numbered = [
        "1 2\n1 3\n2 3\n3 4",
        "\u{FEFF}# rooms\r\n\"1\",\"2\"\r\n1;3\r\n| 2 | 3 |\r\n\r\n3\t4 # last\r\n",
        "source,target,weight\n1,2,5\n1,3,5\n2,3,5\n3,4,1",
        ",from,to\n0,1,2\n1,1,3\n2,2,3\n3,3,4",
        "id,from,to\n1,1,2\n2,1,3\n3,2,3\n4,3,4",
        "ToNode,weight,FromNode\n2,5,1\n3,5,1\n3,5,2\n4,5,3",
        "\"\",\"from\",\"to\"\n\"1\",1,2\n\"2\",1,3\n\"3\",2,3\n\"4\",3,4",
        "  from to\n1 1 2\n2 1 3\n3 2 3\n4 3 4",
        "Source,Target,Type,Label,Weight\n1,2,Undirected,,1\n1,3,Undirected,,1\n2,3,Undirected,,1\n3,4,Undirected,,1",
        "| from | to |\n|---|---|\n| 1 | 2 |\n| 1 | 3 |\n| 2 | 3 |\n| 3 | 4 |",
        "n = 4, edges = [[1,2],[1,3],[2,3],[3,4]]",
        "graph = {\n 1: [2, 3],\n 2: [3],\n 3: [4]\n}",
        "```1 2\n1 3\n2 3\n3 4```",
        "My rooms\n1-2\n1-3\n2-3\n3-4",
        "1 2 0.5\n1 3 1.0\n2 3 2.0\n3 4 1.0",
        "edges = [(1, 2), (1, 3),\n (2, 3), (3, 4)]",
        "Graph[{1 <-> 2, 1 <-> 3, 2 <-> 3, 3 <-> 4}]",
        "1,2 1,3 2,3 3,4",
        "1 2, 1 3, 2 3, 3 4",
        "1 2; 1 3; 2 3; 3 4",
        "1-2-3-4, 1-3",
        "1: 2 3\n2: 1 3\n3: 1 2 4\n4: 3",
        "4\n1 2\n1 3\n2 3\n3 4",
        "4\n4\n1 2\n1 3\n2 3\n3 4",
        "c rooms\np edge 4 4\ne 1 2\ne 1 3\ne 2 3\ne 3 4",
        "%%MatrixMarket matrix coordinate pattern symmetric\n4 4 4\n2 1\n3 1\n3 2\n4 3",
        ">>graph6<<Cx\n",
        "0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0",
        "4\n0110\n1010\n1101\n0010",
        "array([[0., 1., 1., 0.],\n [1., 0., 1., 0.],\n [1., 1., 0., 1.],\n [0., 0., 1., 0.]])",
        "A = [0 1 1 0; 1 0 1 0; 1 1 0 1; 0 0 1 0]",
        "0;1;1;0\n1;0;1;0\n1;1;0;1\n0;0;1;0",
    ];
    let named = [
        ("0 1 {}\n0 2 {'weight': 2}\n1 2 {}\n2 3 {}", "0|1|2|3"),
        ("EdgeView([(0, 1), (0, 2), (1, 2), (2, 3)])", "0|1|2|3"),
        ("4 4\n0 1\n0 2\n1 2\n2 3", "0|1|2|3"),
        ("{0: [1, 2], 1: [0, 2], 2: [0, 1, 3], 3: [2]}", "0|1|2|3"),
        ("v10 v2\nv10 v1\nv2 v1\nv10 w", "v1|v2|v10|w"),
        ("A-B, A-C, B-C, C-D", "A|B|C|D"),
        ("4 4\nA B\nA C\nB C\nC D", "A|B|C|D"),
        ("graph G {\n a -- b;\n a -- c;\n b -- c;\n c -- d;\n}", "a|b|c|d"),
        (
            "Source,Target\nattic,Big hall\nattic,den\nBig hall,den\nden,tool-shed",
            "attic|Big hall|den|tool-shed",
        ),
        ("strict graph {\n node [shape=box];\n a -- b [color=red];\n a -- c\n b -- c\n c -- d\n}", "a|b|c|d"),
        ("graph LR\nA --- B\nA --- C\nB --- C\nC --- D", "A|B|C|D"),
        ("Id,Source,Target\ne1,A,B\ne2,A,C\ne3,B,C\ne4,C,D", "A|B|C|D"),
        ("v-1 v-2\nv-1 v-3\nv-2 v-3\nv-3 v-4", "v-1|v-2|v-3|v-4"),
        (",z,y,x,w\nz,0,1,1,0\ny,1,0,1,0\nx,1,1,0,1\nw,0,0,1,0", "z|y|x|w"),
        (
            r#"{"nodes": [{"id": 9}, {"id": "b"}, {"id": 1, "label": "c"}, {"id": 0}], "links": [
                {"source": 9, "target": "b"}, {"source": 9, "target": 1},
                {"source": 1, "target": "b"}, {"source": 0, "target": 1}]}"#,
            "9|b|c|0",
        ),
    ];
    for (text, names) in numbered.map(|text| (text, "")).into_iter().chain(named) {
        let expected = Reading { edges: "12 13 23 34".into(), names: names.into(), notes: String::new() };
        assert_eq!(read(text, 4).unwrap_or_else(|error| panic!("{text}: {error}")), expected, "{text}");
    }
}

#[test]
fn the_board_tells_a_header_from_an_edge() {
    let text = "3 4\n1 2\n2 3\n1 3\n2 1";
    assert_eq!(
        read(text, 3).unwrap(),
        Reading { edges: "12 13 23".into(), names: String::new(), notes: String::new() }
    );
    for (text, cells, edges) in [(text, 4, "12 13 23 34"), ("3 2\n1 2\n1 3", 3, "12 13 23")] {
        let reading = read(text, cells).unwrap();
        assert_eq!(reading.edges, edges);
        assert!(reading.notes.contains("line 1 of the graph is read as an edge"), "{reading:?}");
    }
    assert_eq!(read("3 2\n0 1\n1 3", 4).unwrap().edges, "12 24 34");
}

#[test]
fn vertices_with_no_edge_are_cells_too() {
    assert_eq!(read("0 1", 3).unwrap().names, "0|1|2");
    assert_eq!(read("{'a': ['c'], 'b': []}", 3).unwrap().edges, "13");
    let mut options = Options::default();
    options.set("graph", "5\n1 2").unwrap();
    assert_eq!(options.shaped_rules().unwrap().shape().unwrap().cells(), 5);
}

#[test]
fn edges_that_may_go_one_way_get_a_note() {
    for text in ["1 -> 2\n2 -> 3", "0 1 0\n0 0 1\n0 0 0"] {
        let reading = read(text, 3).unwrap();
        assert_eq!(reading.edges, "12 23");
        assert!(reading.notes.contains("both ways"), "{reading:?}");
    }
}

#[test]
fn columns_with_unusual_names_get_a_note() {
    let reading = read("u,v,w\n1,2,3\n2,3,1", 3).unwrap();
    assert_eq!(reading.edges, "12 23");
    assert!(reading.notes.contains("first two columns"), "{reading:?}");
}

#[test]
fn a_fault_is_refused_with_its_cause() {
    for (text, words) in [
        ("1 2\n2 x", "line 2, column 3: expected a vertex number"),
        ("x 1\n2 3", "line 1, column 1: expected a vertex number"),
        ("[(1, 2), (2, 3)", "never closed"),
        ("A B\nB C\nC D", "the graph has 4 vertices, but the board has 3 cells"),
        ("5\n1 2", "the graph has 5 vertices"),
        ("0 1\n1 3\n0 2", "a vertex 3, but the board's cells are 0 to 2"),
        ("p edge 3 9\ne 1 2", "announces 9 edges"),
        ("2\n1 3", "announces 2 vertices"),
        ("0 1 0\n0 0 1\n1 0 0", "not symmetric"),
        ("(0, 0) (0, 1) {}", "coordinates"),
        ("[((0, 0), (0, 1)), ((0, 1), (1, 1))]", "coordinates"),
        ("{1: {2: {}}, 2: {1: {}}}", "not a dictionary"),
        ("id,from,to\n1,1,2\n2,,3", "line 3, column 1: expected a value in each of the 3 columns"),
        ("1 99999999999999999999999", "too large"),
        (r#"{"nodes": [{"id": 1}], "edges": [{"source": 1, "target": 2}]}"#, "no node"),
    ] {
        let error = read(text, 3).expect_err(text).to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn pairs_that_could_be_lists_of_neighbours_get_a_note() {
    assert!(read("[[1,4],[0,2],[1,3],[2,4],[3,0]]", 5).unwrap().notes.contains("neighbours"));
    assert_eq!(read("[[0,1],[1,2],[2,3],[3,4],[4,0]]", 5).unwrap().notes, "");
}

#[test]
fn weights_and_coordinates_are_not_taken_for_vertices() {
    assert!(read("0 2 0\n2 0 1\n0 1 0", 2).unwrap_err().to_string().contains("leave weights out"));
    for text in ["[[[0,0],[0,1]],[[0,0],[1,0]]]", "{(0, 0): [(0, 1), (1, 0)]}"] {
        assert!(read(text, 2).unwrap_err().to_string().contains("coordinates"), "{text}");
    }
}
