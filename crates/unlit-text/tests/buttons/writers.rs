//! Writes graphs and wirings in each format, sharing nothing with the code that reads them.

/// Vertices count from 0, each has an edge, and the edges of an undirected graph ascend.
pub struct Graph {
    pub vertices: usize,
    pub edges: Vec<(usize, usize)>,
    pub is_directed: bool,
}

fn join<T>(items: impl IntoIterator<Item = T>, between: &str, write: impl Fn(T) -> String) -> String {
    items.into_iter().map(write).collect::<Vec<_>>().join(between)
}

/// Six bits to a character, after padding with `filler`.
fn sextets(mut bits: Vec<bool>, filler: bool) -> String {
    bits.resize(bits.len().next_multiple_of(6), filler);
    bits.chunks(6)
        .map(|six| char::from(b'?' + six.iter().fold(0, |sum, &bit| 2 * sum + u8::from(bit))))
        .collect()
}

impl Graph {
    pub fn reaches(&self, from: usize, to: usize) -> bool {
        self.edges.contains(&(from, to)) || !self.is_directed && self.edges.contains(&(to, from))
    }

    /// Fills in `form` for each edge: `{a}` and `{b}` count from 0, and `{A}` and `{B}` from 1.
    fn each(&self, form: &str, between: &str) -> String {
        join(&self.edges, between, |&(a, b)| {
            let ends = [("{a}", a), ("{b}", b), ("{A}", a + 1), ("{B}", b + 1)];
            ends.iter().fold(form.to_owned(), |text, (key, end)| text.replace(key, &end.to_string()))
        })
    }

    fn neighbours(&self, from: usize, between: &str) -> String {
        join((0..self.vertices).filter(|&to| self.reaches(from, to)), between, |to| to.to_string())
    }

    fn row(&self, from: usize, between: &str) -> String {
        join(0..self.vertices, between, |to| u8::from(self.reaches(from, to)).to_string())
    }

    fn sparse6(&self) -> String {
        let width = self.vertices.next_power_of_two().ilog2();
        let mut edges = self.edges.clone();
        edges.sort_by_key(|&(low, high)| (high, low));
        let step = |next: bool, vertex: usize| {
            [next].into_iter().chain((0..width).rev().map(move |at| vertex >> at & 1 == 1))
        };
        let (mut bits, mut current) = (Vec::new(), 0);
        for (low, high) in edges {
            if high > current + 1 {
                bits.extend(step(true, high));
            }
            bits.extend(step(high == current + 1, low));
            current = high;
        }
        sextets(bits, true)
    }

    /// Each text, with the other options that it needs.
    pub fn texts(&self) -> Vec<(String, &'static str)> {
        let (n, m, all) = (self.vertices, self.edges.len(), 0..self.vertices);
        let size = char::from(b'?' + n as u8);
        let pick = |undirected, directed| if self.is_directed { directed } else { undirected };
        let (symmetry, link) = (pick("symmetric", "general"), pick("--", "->"));
        let column = |to| all.clone().skip(if self.is_directed { 0 } else { to }).map(move |from| (from, to));
        let mut texts = vec![
            format!(
                "p {} {n} {m}\n{}",
                pick("edge", "sp"),
                self.each(pick("e {A} {B}", "a {A} {B} 7"), "\n")
            ),
            format!(
                "%%MatrixMarket matrix coordinate real {symmetry}\n%\n{n} {n} {m}\n{}",
                self.each(pick("{B} {A} 2.5", "{A} {B} 2.5"), "\n")
            ),
            format!(
                "%%MatrixMarket matrix array integer {symmetry}\n{n} {n}\n{}",
                join(all.clone().flat_map(column), "\n", |(from, to)| u8::from(self.reaches(from, to))
                    .to_string())
            ),
            format!(
                "{} G {{\nrankdir=LR;\n{}\n}}",
                pick("graph", "digraph"),
                self.each(&format!("v{{a}} {link} v{{b}} [w=1];"), "\n")
            ),
            format!(
                "flowchart LR\n{}",
                self.each(pick("v{a}[Room] --- v{b}", "v{a} -->|door| v{b}(Room)"), "\n")
            ),
            format!(
                "Source,Target,Type\n{}",
                self.each(pick("v{a},v{b},Undirected", "v{a},v{b},Directed"), "\n")
            ),
            format!(
                "{{\"directed\": {}, \"nodes\": [{}],\n\"links\": [{}]}}",
                self.is_directed,
                join(all.clone(), ", ", |id| format!("{{\"id\": {id}}}")),
                self.each("{\"source\": {a}, \"target\": {b}}", ",\n")
            ),
            self.each(pick("{A} <-> {B}", "{A} -> {B}"), "\n"),
        ];
        if self.is_directed {
            let bits = all.clone().flat_map(|from| all.clone().map(move |to| self.reaches(from, to)));
            texts.push(format!("&{size}{}", sextets(bits.collect(), false)));
            return texts.into_iter().map(|text| (text, "")).collect();
        }
        let triangle = all.clone().flat_map(|to| (0..to).map(move |from| self.reaches(from, to)));
        let later = |from| {
            join((from..n).filter(|&to| to == from || self.reaches(from, to)), " ", |to| to.to_string())
        };
        texts.extend([
            format!("{size}{}", sextets(triangle.collect(), false)),
            format!(":{size}{}", self.sparse6()),
            self.each("{a} {b} {'weight': 3}", "\n"),
            self.each("room{a},room{b}", "\n"),
            self.each("v{a}-v{b}", ", "),
            self.each("v{a}\tv{b}\t0.5", "\n"),
            format!("{n}\n{}", self.each("{A} {B}", "\n")),
            format!("edges = [{}]", self.each("({a}, {b})", ",\n")),
            format!("weight;to;from\n{}", self.each("1,5;{A};{B}", "\n")),
            format!("| from | to |\n|---|---|\n{}", self.each("| {A} | {B} |", "\n")),
            join(all.clone(), "\n", |from| format!("{from}: {}", self.neighbours(from, " "))),
            format!(
                "{{{}}}",
                join(all.clone(), ", ", |from| format!("{from}: [{}]", self.neighbours(from, ", ")))
            ),
            join(all.clone(), "\n", later),
            join(all.clone(), "\n", |from| self.row(from, " ")),
            format!("[{}]", join(all.clone(), "\n ", |from| format!("[{}]", self.row(from, " ")))),
            format!(
                ",{}\n{}",
                join(all.clone(), ",", |to| format!("v{to}")),
                join(all.clone(), "\n", |from| format!("v{from},{}", self.row(from, ",")))
            ),
        ]);
        let mut texts: Vec<_> = texts.into_iter().map(|text| (text, "")).collect();
        texts.extend([
            (format!("{n} {m}\n{}", self.each("{A} {B}", "\n")), "graph-header=yes"),
            (self.each("{A} {B}", "\n"), "graph-header=no"),
        ]);
        texts
    }
}

/// Each option and text for buttons that reach some of so many `cells`, with the other options that it needs.
pub fn wiring_texts(buttons: &[Vec<usize>], cells: usize) -> Vec<(&'static str, String, &'static str)> {
    let list = |cells: &[usize], between| join(cells, between, |cell| cell.to_string());
    let each = |between, write: &dyn Fn(usize, &[usize]) -> String| {
        join((1..).zip(buttons), between, |(number, cells)| write(number, cells))
    };
    let bits =
        |own: &[usize], between| join(1..=cells, between, |cell| u8::from(own.contains(&cell)).to_string());
    let reaching =
        |cell| (1..=buttons.len()).filter(|button| buttons[button - 1].contains(&cell)).collect::<Vec<_>>();
    let plain = [
        each(" ", &|_, own| list(own, ",")),
        each("\n", &|_, own| list(own, " ")),
        each("\n", &|_, own| list(own, ", ")),
        each("; ", &|_, own| list(own, " ")),
        each(" ", &|_, own| format!("({})", list(own, ","))),
        format!("buttons = [{}]", each(",\n", &|_, own| format!("[{}]", list(own, ", ")))),
        format!("{{{}}}", each(", ", &|number, own| format!("\"b{number}\": [{}]", list(own, ", ")))),
        format!("[{}]", each(",\n", &|_, own| format!("{{\"cells\": [{}], \"cost\": 2}}", list(own, ", ")))),
        each("\n", &|number, own| format!("{number}\t{}", list(own, ", "))),
        each("\n", &|number, own| format!("{number}. {}", list(own, ", "))),
        each("\n", &|number, own| format!("Lever {number} toggles lamps {}.", list(own, " and "))),
        each(" ", &|_, own| own.iter().map(|&cell| char::from(b'@' + cell as u8)).collect()),
        each("\n", &|_, own| bits(own, "") + "/"),
    ];
    let mut texts: Vec<_> = plain.into_iter().map(|text| ("wiring", text, "")).collect();
    texts.extend([
        ("wiring", each(" ", &|_, own| join(own, ",", |cell| (cell - 1).to_string())), "cells-from=0"),
        (
            "wiring",
            join(1..=cells, "\n", |cell| format!("{cell}: [{}]", list(&reaching(cell), ", "))),
            "by-cell=true",
        ),
        ("matrix", each("\n", &|_, own| bits(own, " ")), ""),
        (
            "matrix",
            join(1..=cells, "; ", |cell| each(" ", &|_, own| u8::from(own.contains(&cell)).to_string())),
            "by-cell=true",
        ),
    ]);
    texts
}
