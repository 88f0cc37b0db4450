impl Solution {
    // Gives one solution, or none if it gives up.
    pub fn solve_n_queens(n: i32) -> Vec<Vec<String>> {
        let mut random = Random(0);
        let line = Vec::from_iter(0..n as usize);
        let mut queens = line.clone();
        for _ in 0..50 { //: start restart
            queens.fill_with(|| random.pick(&line)); //: place
            for _ in 0..5 * n {
                let mut bad = line.clone();
                bad.retain(|&r| clashes(&queens, r, queens[r]) > 0);
                if bad.is_empty() { //: solution
                    return vec![draw(&queens)]; //: solution
                }
                let row = random.pick(&bad); //: lift
                let cost = |&c: &usize| clashes(&queens, row, c); //: lift
                let least = line.iter().map(cost).min(); //: move
                let mut best = line.clone(); //: move
                best.retain(|c| Some(cost(c)) == least); //: move
                queens[row] = random.pick(&best); //: move
            }
        }
        Vec::new() //: give_up
    }
}

fn clashes(queens: &[usize], row: usize, col: usize) -> usize {
    let mut count = 0;
    for (r, &c) in queens.iter().enumerate() {
        let gap = r.abs_diff(row);
        if gap > 0 && (c == col || c.abs_diff(col) == gap) {
            count += 1;
        }
    }
    count
}

// A linear congruential generator.
struct Random(u32);

impl Random {
    fn pick(&mut self, items: &[usize]) -> usize {
        self.0 = self.0.wrapping_mul(1_664_525);
        self.0 = self.0.wrapping_add(1_013_904_223);
        items[(self.0 >> 16) as usize % items.len()]
    }
}

fn draw(queens: &[usize]) -> Vec<String> {
    let mut rows = Vec::new();
    for &col in queens {
        let mut row = ".".repeat(queens.len() - 1);
        row.insert(col, 'Q');
        rows.push(row);
    }
    rows
}
