//! A share in words.

const MOST_DECIMALS: u32 = 6;

/// A share from 0 to 1 as a percentage, with up to six `decimals`. Only none is 0%, and only all
/// is 100%.
///
/// ```
/// use felt320::text::percent;
///
/// assert_eq!(percent(2.0 / 3.0, 1), "66.7%");
/// assert_eq!(percent(240.0 / 241.0, 0), "99%");
/// assert_eq!(percent(1.0 / 300.0, 0), "1%");
/// ```
pub fn percent(share: f64, decimals: u32) -> String {
    let decimals = decimals.min(MOST_DECIMALS);
    let steps_a_percent = 10_u32.pow(decimals);
    let all = 100 * steps_a_percent;
    let least = u32::from(share > 0.0);
    let most = all - u32::from(share < 1.0);
    let steps = ((share * f64::from(all)).round() as u32).clamp(least, most);
    let whole = steps / steps_a_percent;
    match decimals as usize {
        0 => format!("{whole}%"),
        width => format!("{whole}.{:0width$}%", steps % steps_a_percent),
    }
}
