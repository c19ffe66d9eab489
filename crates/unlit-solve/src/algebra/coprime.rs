//! Any modulus, as its prime powers side by side: the Chinese remainder theorem.

use super::modulus::Modulus;
use super::{Conflict, Entry, Sparse, System, thin};
use unlit_core::Limit;
use unlit_core::control::Control;

/// Factors a matrix whose values are below `modulus`.
pub(crate) fn factor(matrix: &Sparse, modulus: u8, control: &Control) -> Result<Box<dyn System>, Limit> {
    let moduli = Modulus::parts_of(modulus);
    if let [prime_power] = moduli[..] {
        return thin::factor(matrix, prime_power, control);
    }
    let part = |part: Modulus| {
        let mut reduced = Sparse::new(matrix.columns());
        let reduce = |&entry: &Entry| Entry { value: entry.value % part.value, ..entry };
        matrix.iter().for_each(|row| reduced.push(row.iter().map(reduce)));
        let others = modulus / part.value;
        let lift = others * part.inverse(others % part.value);
        Ok(Part { modulus: part.value, lift, system: thin::factor(&reduced, part, control)? })
    };
    Ok(Box::new(Coprime { modulus, parts: moduli.into_iter().map(part).collect::<Result<_, _>>()? }))
}

/// The prime powers whose product is `number`.
pub(crate) fn prime_powers(number: u8) -> Vec<u8> {
    Modulus::parts_of(number).into_iter().map(|part| part.value).collect()
}

struct Coprime {
    modulus: u8,
    parts: Vec<Part>,
}

struct Part {
    modulus: u8,
    /// 1 modulo this part and 0 modulo the others.
    lift: u8,
    system: Box<dyn System>,
}

impl Coprime {
    /// Adds a part's vector to `sum`, which may start empty.
    fn lift(&self, mut sum: Vec<u8>, part: &Part, vector: Vec<u8>) -> Vec<u8> {
        sum.resize(vector.len(), 0);
        for (sum, value) in sum.iter_mut().zip(vector) {
            *sum =
                ((u16::from(*sum) + u16::from(value) * u16::from(part.lift)) % u16::from(self.modulus)) as u8;
        }
        sum
    }

    /// Generators are numbered through each part in turn.
    fn generator(
        &self,
        mut index: usize,
        orders: fn(&(dyn System + 'static)) -> Vec<u8>,
        generator: fn(&(dyn System + 'static), usize) -> Vec<u8>,
    ) -> Vec<u8> {
        for part in &self.parts {
            match index.checked_sub(orders(&*part.system).len()) {
                Some(later) => index = later,
                None => return self.lift(Vec::new(), part, generator(&*part.system, index)),
            }
        }
        unreachable!("there is a generator for each order")
    }
}

impl System for Coprime {
    fn solve(&self, target: Vec<u8>) -> Result<Vec<u8>, Conflict> {
        let (mut solution, mut excess, mut index) = (Vec::new(), Vec::new(), None);
        for (at, part) in self.parts.iter().enumerate() {
            match part.system.solve(target.iter().map(|value| value % part.modulus).collect()) {
                Ok(values) => solution = self.lift(solution, part, values),
                Err(conflict) => {
                    let earlier = self.parts[..at].iter().map(|part| part.system.cokernel_orders().len());
                    index.get_or_insert_with(|| earlier.sum::<usize>() + conflict.index);
                    excess = self.lift(excess, part, conflict.excess);
                }
            }
        }
        index.map_or(Ok(solution), |index| Err(Conflict { index, excess }))
    }

    fn kernel_orders(&self) -> Vec<u8> {
        self.parts.iter().flat_map(|part| part.system.kernel_orders()).collect()
    }

    fn kernel(&self, index: usize) -> Vec<u8> {
        self.generator(index, System::kernel_orders, System::kernel)
    }

    fn cokernel_orders(&self) -> Vec<u8> {
        self.parts.iter().flat_map(|part| part.system.cokernel_orders()).collect()
    }

    fn cokernel(&self, index: usize) -> Vec<u8> {
        self.generator(index, System::cokernel_orders, System::cokernel)
    }
}
