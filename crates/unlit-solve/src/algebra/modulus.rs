//! Arithmetic modulo a prime power below 256.

/// Modulo a prime power, every number is a unit times a power of the prime.
#[derive(Clone, Copy, Debug)]
pub(super) struct Modulus {
    pub value: u8,
    pub prime: u8,
    /// `2^16 / value`, rounded down.
    reciprocal: u16,
    /// How many products can be added to a reduced number before 16 bits overflow.
    pub headroom: usize,
}

impl Modulus {
    /// The prime powers whose product is `number`.
    pub fn parts_of(mut number: u8) -> Vec<Self> {
        let mut parts = Vec::new();
        while let Some(prime) = (2..=number).find(|&prime| number.is_multiple_of(prime)) {
            let mut value = 1;
            while number.is_multiple_of(prime) {
                (value, number) = (value * prime, number / prime);
            }
            let largest = usize::from(value - 1);
            let headroom = (usize::from(u16::MAX) - largest) / (largest * largest);
            parts.push(Self { value, prime, reciprocal: ((1 << 16) / u32::from(value)) as u16, headroom });
        }
        parts
    }

    /// Barrett's reduction, which vectorises: the estimated quotient is at most one too small.
    #[inline(always)]
    pub fn reduce(self, number: u16) -> u16 {
        let quotient = ((u32::from(number) * u32::from(self.reciprocal)) >> 16) as u16;
        let rest = number - quotient * u16::from(self.value);
        rest.min(rest.wrapping_sub(self.value.into()))
    }

    #[inline]
    pub fn reduce_wide(self, number: u64) -> u8 {
        u16::try_from(number)
            .map_or_else(|_| (number % u64::from(self.value)) as u8, |low| self.reduce(low) as u8)
    }

    /// `sum + a * b`.
    #[inline(always)]
    pub fn mul_add(self, sum: u8, a: u8, b: u8) -> u8 {
        self.reduce(u16::from(sum) + u16::from(a) * u16::from(b)) as u8
    }

    #[inline(always)]
    pub fn mul(self, a: u8, b: u8) -> u8 {
        self.mul_add(0, a, b)
    }

    #[inline(always)]
    pub fn neg(self, a: u8) -> u8 {
        if a == 0 { 0 } else { self.value - a }
    }

    #[inline(always)]
    pub fn sub(self, a: u8, b: u8) -> u8 {
        self.mul_add(a, self.value - 1, b)
    }

    pub fn is_unit(self, a: u8) -> bool {
        a == 1 || !a.is_multiple_of(self.prime)
    }

    /// By Euler's theorem, a unit to the power of the number of units is 1.
    pub fn inverse(self, unit: u8) -> u8 {
        let (mut inverse, mut square, mut exponent) = (1, unit, self.value - self.value / self.prime - 1);
        while exponent > 0 && square != 1 {
            if exponent % 2 == 1 {
                inverse = self.mul(inverse, square);
            }
            (square, exponent) = (self.mul(square, square), exponent / 2);
        }
        inverse
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_modulus_reduces_and_inverts() {
        for number in 2..=255 {
            let parts = Modulus::parts_of(number);
            assert_eq!(parts.iter().map(|part| part.value).product::<u8>(), number);
            if let [modulus] = parts[..] {
                assert!((0..=u16::MAX).all(|n| modulus.reduce(n) == n % u16::from(number)));
                let mut units = (0..number).filter(|&a| modulus.is_unit(a));
                assert!(units.all(|unit| modulus.mul(unit, modulus.inverse(unit)) == 1));
            }
        }
    }
}
