//! One board as many programs and people write it.

use super::*;

/// No reflection or transposition leaves it as it is.
const BOARD: &str = "110/001/011";

/// Asserts that each text is these boards with no note, and reports all that are not.
#[track_caller]
pub(super) fn all_read(settings: &str, boards: &str, texts: &[&str]) {
    let wrong = texts.iter().filter_map(|text| {
        let reading = read(text, settings);
        let is_right = reading.error.is_none() && reading.notes.is_empty() && reading.boards() == boards;
        let error = reading.error.as_ref().map(ToString::to_string);
        (!is_right).then(|| format!("{text}\n=> {} {:?} {error:?}\n", reading.boards(), reading.notes))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn matrices_as_programs_print_them() {
    all_read(
        "",
        BOARD,
        &[
            "[[1 1 0]\n [0 0 1]\n [0 1 1]]",
            "[[1. 1. 0.]\n [0. 0. 1.]\n [0. 1. 1.]]",
            "[[ True  True False]\n [False False  True]\n [False  True  True]]",
            "[['X' 'X' '-']\n ['-' '-' 'X']\n ['-' 'X' 'X']]",
            "[[1 1\n  0]\n [0 0\n  1]\n [0 1\n  1]]",
            "Out[3]: \narray([[1, 1, 0],\n       [0, 0, 1],\n       [0, 1, 1]], dtype=uint8)",
            "array([[1, 1, 0],\n       [0, 0, 1],\n       [0, 1, 1]], shape=(3, 3), dtype=int8)",
            "tensor([[1., 1., 0.],\n        [0., 0., 1.],\n        [0., 1., 1.]], device='cuda:0')",
            "<tf.Tensor: shape=(3, 3), dtype=int32, numpy=\narray([[1, 1, 0],\n [0, 0, 1],\n [0, 1, 1]], dtype=int32)>",
            ">>> print(b)\n[1, 1, 0]\n[0, 0, 1]\n[0, 1, 1]",
            "sage: A\n[1 1 0]\n[0 0 1]\n[0 1 1]",
            "Matrix([\n[1, 1, 0],\n[0, 0, 1],\n[0, 1, 1]])",
            "⎡1  1  0⎤\n⎢       ⎥\n⎢0  0  1⎥\n⎢       ⎥\n⎣0  1  1⎦",
            "Out[1]= {{1, 1, 0}, {0, 0, 1}, {0, 1, 1}}",
            "A =\n\n     1     1     0\n     0     0     1\n     0     1     1",
            "ans =\n\n  3×3 logical array\n\n   1   1   0\n   0   0   1\n   0   1   1",
            "3×3 Matrix{Int64}:\n 1  1  0\n 0  0  1\n 0  1  1",
            "3×3 SparseMatrixCSC{Int64, Int64} with 5 stored entries:\n 1  1  ⋅\n ⋅  ⋅  1\n ⋅  1  1",
            "     [,1] [,2] [,3]\n[1,]    1    1    0\n[2,]    0    0    1\n[3,]    0    1    1",
            "      [,1]  [,2]  [,3]\n[1,]  TRUE  TRUE FALSE\n[2,] FALSE FALSE  TRUE\n[3,] FALSE  TRUE  TRUE",
            "[ [ 1, 1, 0 ], [ 0, 0, 1 ], [ 0, 1, 1 ] ]",
            "1.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n0.0e+00 1.0e+00 1.0e+00",
        ],
    );
}

#[test]
fn matrices_in_source_code() {
    all_read(
        "",
        BOARD,
        &[
            "[1 1 0; 0 0 1; 0 1 1]",
            "1 1 0; 0 0 1; 0 1 1",
            "1,1,0;0,0,1;0,1,1",
            "110;001;011",
            r#"rows = ["XX ", "  X", " XX"]"#,
            "[[1,1,0],[0,0,1],[0,1,1]].",
            "3x3\n110\n001\n011\n>> ",
            "Start: 110\n001\n011",
            "110 001 011",
            "A = [1,1,0;0,0,1;0,1,1]; % the board",
            "A = [1 1 0; ...\n 0 0 1; ...\n 0 1 1];",
            "A = [\n 1 1 0\n 0 0 1\n 0 1 1\n];",
            "A = [1 0 0; 1 0 1; 0 1 1]';",
            "A = Bool[1 1 0; 0 0 1; 0 1 1]",
            "logical([1 1 0; 0 0 1; 0 1 1])",
            "reshape([1 0 0 1 0 1 0 1 1], 3, 3)",
            "mat = [[1,1,0],[0,0,1],[0,1,1]]",
            "board = [\n  [1, 1, 0],  # top row\n  [0, 0, 1],\n\n  [0, 1, 1],\n]",
            "((1, 1, 0), (0, 0, 1), (0, 1, 1))",
            "[1,1,0],\n[0,0,1],\n[0,1,1]",
            "[1,1,0],[0,0,1],[0,1,1]",
            "['110', '001', '011']",
            "{'110', '001', '011'}",
            "[110, 001, 011]",
            "[XX-]\n[--X]\n[-XX]",
            "[##.]\n[..#]\n[.##]",
            "b = np.array([1,1,0,0,0,1,0,1,1]).reshape(3, 3)",
            "np.reshape([1,1,0,0,0,1,0,1,1], (3, -1))",
            "np.matrix('1 1 0; 0 0 1; 0 1 1')",
            "board = \"110/001/011\"",
            "board = \"110\\n001\\n011\";",
            "board = \"\"\"\nXX-\n--X\n-XX\n\"\"\"",
            "board = \"\"\"XX-\n--X\n-XX\"\"\"",
            "'110',\n'001',\n'011'",
            "A = 1 1 0\n    0 0 1\n    0 1 1",
            "matrix(GF(2), [[1,1,0],[0,0,1],[0,1,1]])",
            "Matrix(GF(2), 3, 3, [1,1,0,0,0,1,0,1,1])",
            "matrix([1,1,0],[0,0,1],[0,1,1]);",
            "m <- matrix(c(1,1,0,\n 0,0,1,\n 0,1,1), nrow = 3, byrow = TRUE)",
            "m <- matrix(c(1,0,0,1,0,1,0,1,1), 3, 3)",
            "rbind(c(1,1,0), c(0,0,1), c(0,1,1))",
            "cbind(c(1L,0L,0L), c(1L,0L,1L), c(0L,1L,1L))",
            "MatrixForm[{{1,1,0},{0,0,1},{0,1,1}}]",
            "b = {{1,1,0},{0,0,1},{0,1,1}} // MatrixForm",
            "Partition[{1,1,0,0,0,1,0,1,1}, 3]",
            "int a[3][3] = {\n  {1,1,0}, /* top */\n  {0,0,1}, // middle\n  {0,1,1}\n};",
            "int a[3][3] = {1,1,0,0,0,1,0,1,1};",
            "int a[9] = {\n 1,1,0,\n 0,0,1,\n 0,1,1 };",
            "char a[3][4] = {\"XX-\", \"--X\", \"-XX\"};",
            "int main() {\n  bool a[3][3] = {{true,true,false},{false,false,true},{false,true,true}};\n  return solve(a);\n}",
            "std::vector<std::vector<int>> a{{1,1,0},{0,0,1},{0,1,1}};",
            "int[][] a = new int[][]{new int[]{1,1,0}, new int[]{0,0,1}, new int[]{0,1,1}};",
            "char[][] a = {{'X','X','-'},{'-','-','X'},{'-','X','X'}};",
            "var a = new int[,] { {1,1,0}, {0,0,1}, {0,1,1} };",
            "a := [][]int{{1,1,0},{0,0,1},{0,1,1}}",
            "let a: [[u8; 3]; 3] = [[1,1,0],[0,0,1],[0,1,1]];",
            "let a = vec![vec![1u8,1,0], vec![0,0,1], vec![0,1,1]];",
            "val a = arrayOf(intArrayOf(1,1,0), intArrayOf(0,0,1), intArrayOf(0,1,1))",
            "const a: number[][] = [[1,1,0],[0,0,1],[0,1,1]];",
            "'((1 1 0) (0 0 1) (0 1 1))",
            "(define b '((1 1 0)\n (0 0 1)\n (0 1 1)))",
            "let a = [|[|1;1;0|];[|0;0;1|];[|0;1;1|]|]",
            "board:\n  - [1, 1, 0]\n  - [0, 0, 1]\n  - [0, 1, 1]",
            "{'name': 'a', 'board': [[1,1,0],[0,0,1],[0,1,1]], 'solution': [[0,0,0],[0,0,0],[0,0,0]]}",
            "[[1,1,0],[0,0,1],[0,1,1]];",
            "[[1,1,0], // top\n[0,0,1],[0,1,1]]",
        ],
    );
}

#[test]
fn matrices_in_papers() {
    all_read(
        "",
        BOARD,
        &[
            "\\begin{pmatrix}\n1 & 1 & 0 \\\\\n0 & 0 & 1 \\\\\n0 & 1 & 1\n\\end{pmatrix}",
            "$$B = \\begin{bmatrix}1&1&0\\\\0&0&1\\\\0&1&1\\\\\\end{bmatrix}$$",
            "\\[\n\\left[\\begin{array}{ccc} 1&1&0\\\\[2pt] 0&0&1\\\\ 0&1&1 \\end{array}\\right]\n\\]",
            "\\begin{equation}\nA=\\left(\\begin{matrix} 1&1&0\\\\ 0&0&1\\\\ 0&1&1 \\end{matrix}\\right)\n\\end{equation}",
            "\\begin{tabular}{|c|c|c|}\\hline\nX & X & \\\\ \\hline\n & & X \\\\ \\hline\n & X & X \\\\ \\hline\n\\end{tabular}",
            "\\pmatrix{\\mathbf{1}&1&0\\cr 0&0&\\color{red}{1}\\cr 0&1&1}",
            "1 & 1 & 0 \\\\\n0 & 0 & 1 \\\\\n0 & 1 & 1",
            "1 & 1 & 0 \\\\ 0 & 0 & 1 \\\\ 0 & 1 & 1",
            r"\begin{array}{c|*{3}{c}} & A & B & C \\ \hline 1 & 1&1&0 \\ 2 & 0&0&1 \\ 3 & 0&1&1 \end{array}",
            "(1 1 0)\n(0 0 1)\n(0 1 1)",
        ],
    );
}

#[test]
fn tables_with_borders() {
    all_read(
        "",
        BOARD,
        &[
            "┌───┬───┬───┐\n│ X │ X │   │\n├───┼───┼───┤\n│   │   │ X │\n├───┼───┼───┤\n│   │ X │ X │\n└───┴───┴───┘",
            "╔═╦═╦═╗\n║1║1║0║\n╠═╬═╬═╣\n║0║0║1║\n║0║1║1║\n╚═╩═╩═╝",
            "+---+\n|XX-|\n|--X|\n|-XX|\n+---+",
            "+-------+\n| 1 1 0 |\n| 0 0 1 |\n| 0 1 1 |\n+-------+",
            "-------------\n| X | X |   |\n-------------\n|   |   | X |\n-------------\n|   | X | X |\n-------------",
            " _ _ _\n|X|X|_|\n|_|_|X|\n|_|X|X|",
            "+---+---+---+\n|   |   |   |\n| X | X |   |\n+---+---+---+\n|   |   |   |\n|   |   | X |\n+---+---+---+\n|   |   |   |\n|   | X | X |\n+---+---+---+",
            " X | X |   \n---+---+---\n   |   | X \n---+---+---\n   | X | X ",
            "1 | 1 | 0\n0 | 0 | 1\n0 | 1 | 1",
            "1|1|0\n0|0|1\n0|1|1",
            "a | b | c\n--- | --- | ---\n1 | 1 | 0\n0 | 0 | 1\n0 | 1 | 1",
            "| O | O |   |\n|---|---|---|\n|   |   | O |\n|   | O | O |",
            "| 1 | 1 | 0 |\n| - | - | - |\n| 0 | 0 | 1 |\n| 0 | 1 | 1 |",
            "| [x] | [x] | [ ] |\n| [ ] | [ ] | [x] |\n| [ ] | [x] | [x] |",
            "-  -  -\n1  1  0\n0  0  1\n0  1  1\n-  -  -",
            "[X][X][ ]\n[ ][ ][X]\n[ ][X][X]",
            "[1] [1] [0]\n[0] [0] [1]\n[0] [1] [1]",
            "[#][#][.]\n[.][.][#]\n[.][#][#]",
            "(*)(*)( )\n( )( )(*)\n( )(*)(*)",
        ],
    );
    all_read("", "011/001/110", &["[ ][X][X]\n[ ][ ][X]\n[X][X][ ]"]);
    all_read(
        "",
        "110/000/011",
        &["+---+\n|XX-|\n|---|\n|-XX|\n+---+", "|X|X| |\n| | | |\n| |X|X|", "X,X,\n,,\n,X,X"],
    );
    all_read(
        "",
        "000/101/011",
        &[
            "\t\t\nX\t\tX\n\tX\tX",
            ",,\nX,,X\n,X,X",
            "┌─┬─┬─┐\n│ │ │ │\n├─┼─┼─┤\n│X│ │X│\n├─┼─┼─┤\n│ │X│X│\n└─┴─┴─┘",
        ],
    );
}

#[test]
fn tables_with_labels() {
    all_read(
        "",
        BOARD,
        &[
            ",0,1,2\n0,1,1,0\n1,0,0,1\n2,0,1,1",
            "   0  1  2\n0  1  1  0\n1  0  0  1\n2  0  1  1",
            "       a      b      c\n0   True   True  False\n1  False  False   True\n2  False   True   True",
            "|    |   0 |   1 |   2 |\n|---:|----:|----:|----:|\n|  0 |   1 |   1 |   0 |\n|  1 |   0 |   0 |   1 |\n|  2 |   0 |   1 |   1 |",
            "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,1,0\n\"2\",0,0,1\n\"3\",0,1,1",
            "row,A,B,C\n1,1,1,0\n2,0,0,1\n3,0,1,1",
            "A,B,C\n1,1,0\n0,0,1\n0,1,1",
            "left,middle,right\nX,X,\n,,X\n,X,X",
            "\tA\tB\tC\n1\tX\tX\t\n2\t\t\tX\n3\t\tX\tX",
            "  A B C\n1 X X -\n2 - - X\n3 - X X",
            "  1 2 3\nA X X -\nB - - X\nC - X X",
            "  1 2 3\n1 1 1 0\n2 0 0 1\n3 0 1 1",
            "1 2 3\nX X -\n- - X\n- X X",
            "3 X X .\n2 . . X\n1 . X X\n  a b c",
            "   A B C\n3  X X .  3\n2  . . X  2\n1  . X X  1\n   A B C",
            "    A   B   C\n  +---+---+---+\n1 | X | X |   |\n  +---+---+---+\n2 |   |   | X |\n  +---+---+---+\n3 |   | X | X |\n  +---+---+---+",
            "  | 0 1 2\n--+------\n0 | 1 1 0\n1 | 0 0 1\n2 | 0 1 1",
            "  ABC\n1 XX-\n2 --X\n3 -XX",
            "  123\nA 110\nB 001\nC 011",
            "Row 1: 1 1 0\nRow 2: 0 0 1\nRow 3: 0 1 1",
            "Row 1: on, on, off\nRow 2: off, off, on\nRow 3: off, on, on",
            "1: XX-\n2: --X\n3: -XX",
            "1. 1 1 0\n2. 0 0 1\n3. 0 1 1",
            "top 1 1 0\nmiddle 0 0 1\nbottom 0 1 1",
            "> 1 1 0\n> 0 0 1\n> 0 1 1",
            "# 1 1 0\n# 0 0 1\n# 0 1 1",
            "1 1 0  <- top row\n0 0 1\n0 1 1  // bottom",
            "1 1 0\n0 0 1  <- press here\n0 1 1",
        ],
    );
    all_read("", "11/01", &["   0  1\n0  1  1\n1  0  1", ",0,1\n0,1,1\n1,0,1", "  1 2\nA X X\nB - X"]);
    all_read(
        "states=3",
        "120/001/012",
        &[",0,1,2\n0,1,2,0\n1,0,0,1\n2,0,1,2", "   0  1  2\n0  1  2  0\n1  0  0  1\n2  0  1  2"],
    );
}

#[test]
fn spreadsheets_with_blank_cells() {
    all_read(
        "",
        BOARD,
        &[
            "X,X,\n,,X\n,X,X",
            "1\t1\t\n\t\t1\n\t1\t1",
            "x\tx\n\t\tx\n\tx\tx",
            "1;1;\n;;1\n;1;1",
            ",1,1,0,\n,0,0,1,\n,0,1,1,",
            "1\t\t1\t\t0\n0\t\t0\t\t1\n0\t\t1\t\t1",
            "1,0;1,0;0,0\n0,0;0,0;1,0\n0,0;1,0;1,0",
        ],
    );
    all_read("", "100/010/001", &["1,,\n,1,\n,,1", "X\t\t\n\tX\t\n\t\tX", "X\n\tX\n\t\tX"]);
    all_read("", "101/010/101", &["1,,1\n,1,\n1,,1", "1\t\t1\n\t1\t\n1\t\t1"]);
    all_read("size=3x3", "100/010/000", &["X,,\n,X,\n,,"]);
    assert!(reads("X,,\n,X,\nX,,", "", "10/01/10").contains("--size"));
    assert!(reads("1,1,0\n1,,0", "", "110/100").contains("line 2 has a blank cell"));
}

#[test]
fn cells_in_any_spelling() {
    all_read(
        "",
        BOARD,
        &[
            "TRUE,TRUE,FALSE\nFALSE,FALSE,TRUE\nFALSE,TRUE,TRUE",
            "On On Off\nOff Off On\nOff On On",
            "T T F\nF F T\nF T T",
            "1E+00,1E+00,0E+00\n0E+00,0E+00,1E+00\n0E+00,1E+00,1E+00",
            "1.00 1.00 0.00\n-0.00 0.00 1.00\n0.00 1.00 1.00",
            "１１０\n００１\n０１１",
            "１，１，０\n０，０，１\n０，１，１",
            "1️⃣1️⃣0️⃣\n0️⃣0️⃣1️⃣\n0️⃣1️⃣1️⃣",
            "🟨🟨⬛\n⬛⬛🟨\n⬛🟨🟨",
            "🟨🟨⬛/⬛⬛🟨/⬛🟨🟨",
            "Lights 12\n💡 💡 ⬜️\n⬜️ ⬜ 💡\n⬜️ 💡 💡",
            "🔴🔴⚫\n⚫⚫🔴\n⚫🔴🔴",
            "☑☑☐\n☐☐☑\n☐☑☑",
            "██░\n░░█\n░██",
            "XX·\n··X\n·XX",
            "[[\"💡\",\"💡\",\"⬛\"],[\"⬛\",\"⬛\",\"💡\"],[\"⬛\",\"💡\",\"💡\"]]",
        ],
    );
    all_read("", "000/010 000/000", &["⬛⬛⬛\n⬛🟨⬛\n\n⬛⬛⬛\n⬛⬛⬛"]);
}

#[test]
fn json_of_other_programs() {
    all_read(
        "",
        BOARD,
        &[
            r#"{"id": 4, "size": [3, 3], "grid": [[1,1,0],[0,0,1],[0,1,1]]}"#,
            r#"{"data": {"puzzle": {"rows": ["XX-", "--X", "-XX"]}}, "ok": true}"#,
            r#"{"width": 3, "height": 3, "cells": [1,1,0,0,0,1,0,1,1]}"#,
            r#"{"title": "Easy", "state": "110/001/011"}"#,
            r#"{"lights": [[1,1,0],[0,0,1],[0,1,1]], "moves": [[0,1],[1,1]]}"#,
        ],
    );
    all_read(
        "",
        "11/10 110/001/011",
        &[
            r#"{"levels": [{"cells": [[1,1],[1,0]]}, {"cells": [[1,1,0],[0,0,1],[0,1,1]]}]}"#,
            r#"{"boards": [[[1,1],[1,0]], [[1,1,0],[0,0,1],[0,1,1]]]}"#,
            r#"{"boards": ["11/10", "110/001/011"]}"#,
            r#"{"level1": ["11","10"], "level2": ["110","001","011"]}"#,
            r#"[{"grid": ["11","10"]}, {"grid": ["110","001","011"]}]"#,
            r#"[{"board": ["11","10"]}, {"grid": ["110","001","011"]}]"#,
            "{\"grid\": \"11/10\"}\n{\"grid\": \"110/001/011\"}",
            "[[[1 1]\n  [1 0]]\n\n [[1 1 0]\n  [0 0 1]\n  [0 1 1]]]",
            "a = [1 1; 1 0]\nb = [1 1 0; 0 0 1; 0 1 1]",
            "Level 1: XX/X-\nLevel 2: 110/001/011",
        ],
    );
    all_read("", "1~1/111", &["[[1,null,1],[1,1,1]]", "[[1, None, 1], [1, 1, 1]]"]);
    let reading = read(
        "{\"levels\": [\n{\"name\": \"A\", \"g\": [\"11\", \"01\"]},\n{\"name\": \"B\", \"g\": [[1,0]]}]}",
        "wrap=both",
    );
    let entries: Vec<_> = reading.entries.iter().map(|entry| (entry.name.as_deref(), entry.line)).collect();
    assert_eq!(entries, [(Some("A"), 2), (Some("B"), 3)]);
    refused(r#"{"start": [[1,0],[0,1]], "end": [[1,1],[0,1]]}"#, "", (1, 33), "\"start\" and \"end\"");
    refused(r#"{"version": 1, "wiring": [[1,1],[0,1]]}"#, "", (1, 1), "holds a board");
    refused(r#"{"levels": [{"a": [[1,1],[1,0]]}, {"a": "lost"}]}"#, "", (1, 35), "like the others");
}

#[test]
fn a_matrix_with_a_mistake_gets_no_answer() {
    for (text, place, words) in [
        ("A = [1 1 0\n     1 0 0\n     0 0 0\n", (1, 5), "expected ]"),
        ("A = [[1,1],[1,0]", (1, 5), "expected ]"),
        ("A = [[1,1],[1,0)]", (1, 16), "expected ]"),
        ("A = [1,1],[1,0]]", (1, 16), "closes nothing"),
        ("1 1 0\n1 0 0\n0 0 0]", (3, 5), "expected a cell"),
        ("\\begin{bmatrix}1&1\\\\1&0", (1, 1), "\\end{bmatrix}"),
        ("[[1 1 0]\n [0 2 0]]", (2, 5), "--states"),
        ("[[1 1 0]\n [0 1]]", (2, 3), "2 cells"),
        ("[[1 1 0]\n ...\n [0 1 1]]", (2, 2), "left out"),
        ("[[1 1 ... 0]\n [0 1 ... 1]]", (1, 7), "left out"),
        ("b = [[1,1], row, [0,1]]", (1, 13), "\"row\""),
        ("b = [[1,1], [], [0,1]]", (1, 13), "like the others"),
        ("b = [[10,11],[11,10]]", (1, 7), "from 0 to 1"),
        ("| X | - |\n| X | ZZ |\n| - | - |", (2, 7), "\"ZZ\""),
        ("  A B C\n1 X - X\n2 - Z -\n3 - X -", (3, 5), "\"Z\""),
    ] {
        assert_eq!(refused(text, "", place, words), "", "{text}");
    }
}

#[test]
fn a_transpose_is_applied_and_other_changes_are_refused() {
    let columns = "[[1,0,0],[1,0,1],[0,1,1]]";
    let latex = r"\begin{pmatrix}1&0&0\\1&0&1\\0&1&1\end{pmatrix}";
    for code in ["np.array(@).T", "np.array(@).T.copy()", "tensor(@).t()", "m = @ // Transpose"] {
        all_read("", BOARD, &[&code.replace('@', columns)]);
    }
    for power in ["^T", "^t", "^{T}", r"^\top", r"^{\top}", r"^\mathsf{T}", r"^{\mathsf{T}}"] {
        all_read("", BOARD, &[&format!("{latex}{power}")]);
    }
    all_read(
        "",
        BOARD,
        &[
            "Transpose@{{1,0,0},{1,0,1},{0,1,1}}",
            "matrix(c(1,1,0,0,0,1,0,1,1), 3, 3, T)",
            "structure(c(1,0,0,1,0,1,0,1,1), dim = c(3L, 3L))",
            "Level 1 - [[1,1,0],[0,0,1],[0,1,1]]",
        ],
    );
    all_read("", "110/001", &["structure(c(1,0,1,0,0,1), .Dim = 2:3)"]);
    for (code, column) in [
        ("np.flipud(@)", 1),
        ("b = np.rot90(np.array(@))", 5),
        ("~np.array(@)", 1),
        ("b = 1 - np.array(@)", 7),
        ("b = @.reverse()", 31),
        ("~@", 1),
        ("b = .!@", 5),
        ("b = 1 - @", 7),
        ("b = @[::-1]", 30),
        ("np.array(@)[:, ::-1]", 36),
        ("b = np.array(@) ^ 1", 41),
        ("b = np.array(@) == 0", 41),
    ] {
        refused(code.replace('@', columns), "", (1, column), "code is not run");
    }
    for apply in ["@", "/@", " /@ "] {
        refused(format!("Reverse{apply}{{{{1,0}},{{1,1}}}}"), "", (1, 1), "code is not run");
    }
}

#[test]
fn comments_are_told_from_rows() {
    all_read(
        "",
        BOARD,
        &[
            "A = [**-/--*/-**]",
            "b = [[1,1,0], /* a/b */ [0,0,1], /* [1,1,1], */ [0,1,1]]",
            "b = {{1,1,0}, (* {1,1,1}, *) {0,0,1}, (* last *) {0,1,1}}",
            "# [[1 1 0]\n#  [0 0 1]\n#  [0 1 1]]",
        ],
    );
    all_read("", "101/100/001", &["A = [*-*/*--/--*]"]);
    refused("b = [[1,1,0],\n # [1,1,1],\n [0,0,1],\n [0,1,1]]", "", (2, 2), "commented out");
}
