//! The dynamic programme along a tree decomposition.
//!
//! Buttons and cells are the vertices of a graph, with an edge where a button reaches a cell. They are eliminated
//! one at a time. Each leaves a *table* of the least cost of all that was eliminated with it, for every state of its
//! remaining neighbours: how often a button is pressed, and what has been added to a cell so far. Eliminating a vertex
//! [joins](join) the tables that mention it.
//!
//! The [narrow](super::narrow) programme has one table, which must remember every branch that it has begun. Here each
//! branch has its own. So if a press changes a vertex of a tree and its neighbours, no table has more than a few
//! digits, and the work is linear in the size of the tree, however bushy it is.

mod join;
mod order;
#[cfg(test)]
mod tests;

use join::{Cost, Join};
pub(super) use order::TreeOrder;

use super::instance::Instance;
use super::network::Network;
use unlit_core::Limit;
use unlit_core::control::{Bytes, Control, Work};

/// What a table keeps besides its entries, and the work of planning or making it. Both are estimates.
const TABLE_BYTES: Bytes = Bytes(250);
const TABLE_WORK: Work = Work::nanos(500.0);

/// The tables to make, each from earlier ones. It serves any gap.
pub(super) struct Decomposition {
    /// The first has no digits and costs nothing.
    tables: Vec<TablePlan>,
    /// The tables without digits that remain, one for each part of the graph.
    roots: Vec<usize>,
    pub work: Work,
    pub memory: Bytes,
}

struct TablePlan {
    /// The vertex of each digit, the lowest first. They are in the order of their elimination.
    scope: Vec<usize>,
    source: Source,
}

enum Source {
    Nothing,
    /// The moves on this vertex, which is the first digit, and its edges to the others.
    Vertex(usize),
    /// Two tables. If the second is a vertex's own, that vertex is eliminated.
    Join(usize, usize),
}

impl Decomposition {
    /// Plans for an order of all vertices.
    pub fn new(network: &Network, order: &[usize], control: &Control) -> Result<Self, Limit> {
        let mut rank = vec![0; order.len()];
        (0..).zip(order).for_each(|(turn, &vertex)| rank[vertex] = turn);
        let nothing = TablePlan { scope: Vec::new(), source: Source::Nothing };
        let mut plan = Self { tables: vec![nothing], roots: Vec::new(), work: Work::ZERO, memory: Bytes(0) };
        // The tables that wait for each vertex, because it is the first of theirs to go.
        let mut waiting = vec![Vec::new(); order.len()];
        let mut pace = control.pace();
        for &vertex in order {
            let mut tables: Vec<usize> = std::mem::take(&mut waiting[vertex]);
            tables.sort_by_key(|&table| plan.tables[table].scope.len());
            let mut joined = tables.first().copied().unwrap_or(0);
            for &table in tables.iter().skip(1) {
                pace.spend(TABLE_WORK)?;
                let is_larger = plan.tables[table].scope.len() > plan.tables[joined].scope.len();
                let (larger, smaller) = if is_larger { (table, joined) } else { (joined, table) };
                joined = plan.add_join(network, larger, smaller, &rank);
            }
            pace.spend(TABLE_WORK)?;
            let later =
                edges(network, vertex).map(|(other, _)| other).filter(|&other| rank[other] > rank[vertex]);
            let own = plan.add(network, later.chain([vertex]).collect(), Source::Vertex(vertex), &rank);
            let left = plan.add_join(network, joined, own, &rank);
            match plan.tables[left].scope.first() {
                Some(&next) => waiting[next].push(left),
                None => plan.roots.push(left),
            }
        }
        Ok(plan)
    }

    fn add(&mut self, network: &Network, mut scope: Vec<usize>, source: Source, rank: &[usize]) -> usize {
        scope.sort_unstable_by_key(|&vertex| rank[vertex]);
        scope.dedup();
        let entries = f64::from(network.states).powi(scope.len() as i32);
        self.memory = self.memory + TABLE_BYTES + Bytes::of::<Cost>(1) * entries;
        self.work += TABLE_WORK + Work::nanos(1.0) * entries;
        self.tables.push(TablePlan { scope, source });
        self.tables.len() - 1
    }

    fn add_join(&mut self, network: &Network, first: usize, second: usize, rank: &[usize]) -> usize {
        let [a, b] = [first, second].map(|table| &self.tables[table]);
        self.work += join::work(network, &a.scope, &b.scope, b.vertex());
        let scope = a.scope.iter().chain(&b.scope).copied().filter(|&vertex| Some(vertex) != b.vertex());
        self.add(network, scope.collect(), Source::Join(first, second), rank)
    }

    /// Whether entries can count up to `cutoff`. Those that are too large become the greatest there is.
    pub fn can_count(network: &Network, cutoff: u64) -> bool {
        cutoff / network.costs.grain < Cost::MAX.into()
    }

    /// Finds and proves the cheapest presses, unless they cost too much [to count](Self::can_count).
    pub fn solve(&self, network: &Network, instance: &mut Instance, control: &Control) -> Result<(), Limit> {
        control.secure(self.memory)?;
        control.leave_time_to_free(self.memory);
        let join = |table: &TablePlan, first: usize, second: usize| {
            let [a, b] = [first, second].map(|table| &self.tables[table]);
            Join::new(network, [&a.scope, &b.scope, &table.scope], &instance.gap)
        };
        let mut entries: Vec<Vec<Cost>> = Vec::new();
        let mut pace = control.pace();
        for table in &self.tables {
            pace.spend(TABLE_WORK)?;
            let mut made =
                control.filled(Cost::MAX, usize::from(network.states).pow(table.scope.len() as u32))?;
            match table.source {
                Source::Nothing => made[0] = 0,
                Source::Vertex(vertex) => fill_own(network, vertex, &table.scope[1..], &mut made),
                Source::Join(a, b) => {
                    join(table, a, b).fill(&entries[a], &entries[b], &mut made, &mut pace)?
                }
            }
            entries.push(made);
        }
        let least: u64 = self.roots.iter().map(|&root| u64::from(entries[root][0])).sum();

        // Each table's entry on the cheapest way says which entries of its two sources are on it.
        let (mut chosen, mut presses) = (vec![0; self.tables.len()], vec![0; network.buttons()]);
        for (number, table) in self.tables.iter().enumerate().rev() {
            pace.spend(TABLE_WORK)?;
            match table.source {
                Source::Vertex(button) if button < network.buttons() => {
                    presses[button] = (chosen[number] % usize::from(network.states)) as u8;
                }
                Source::Join(a, b) => {
                    (chosen[a], chosen[b]) =
                        join(table, a, b).trace(&entries[a], &entries[b], chosen[number], &mut pace)?;
                }
                Source::Nothing | Source::Vertex(_) => {}
            }
        }
        instance.offer(network, presses);
        instance.raise(network, least * network.costs.grain);
        Ok(())
    }
}

impl TablePlan {
    /// The vertex whose own table this is.
    fn vertex(&self) -> Option<usize> {
        if let Source::Vertex(vertex) = self.source { Some(vertex) } else { None }
    }
}

/// The neighbours of a vertex, each with the amount on its edge. The buttons are numbered first, and then the cells.
fn edges(network: &Network, vertex: usize) -> impl Iterator<Item = (usize, u8)> {
    let (links, first) = match vertex.checked_sub(network.buttons()) {
        None => (&network.cells_of[vertex], network.buttons()),
        Some(cell) => (&network.buttons_of[cell], 0),
    };
    links.iter().map(move |link| (first + link.to as usize, link.amount))
}

/// Writes what the moves on a vertex cost, in grains, given what its edges to `others` say.
fn fill_own(network: &Network, vertex: usize, others: &[usize], entries: &mut [Cost]) {
    let states = usize::from(network.states);
    let in_grains = |cost: u64| Cost::try_from(cost / network.costs.grain).unwrap_or(Cost::MAX);
    let mut amounts = vec![0; others.len()];
    for (other, amount) in edges(network, vertex) {
        if let Some(digit) = others.iter().position(|&own| own == other) {
            amounts[digit] = usize::from(amount);
        }
    }
    if vertex < network.buttons() {
        // The presses of a button decide what it adds to each cell, and no other entry is possible.
        for times in 0..states {
            let added =
                amounts.iter().rev().fold(0, |digits, amount| digits * states + times * amount % states);
            entries[added * states + times] = in_grains(network.price(vertex, times as u8));
        }
        return;
    }
    // Holds make up whatever the presses of the other buttons leave of a cell's digit.
    for (mut presses, entries) in entries.chunks_exact_mut(states).enumerate() {
        let mut added = 0;
        for amount in &amounts {
            added += presses % states * amount;
            presses /= states;
        }
        for holds in 0..states {
            entries[(added + holds) % states] = in_grains(network.costs.hold * holds as u64);
        }
    }
}
