//! One sort for the many short lists. Each use of the standard one adds about 2 KB to a page, even gzipped.

use std::cmp::Ordering;

/// A stable sort, which works each key out once.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    let keys: Vec<K> = items.iter().map(key).collect();
    let order = order_of(keys.len(), &|one, other| keys[one].cmp(&keys[other]));
    for (place, &first_place) in order.iter().enumerate() {
        // An item that lay before `place` has been swapped away, to where that place's own item came from.
        let mut from = first_place;
        while from < place {
            from = order[from];
        }
        items.swap(place, from);
    }
}

#[inline(never)]
fn order_of(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    order.sort_by(|&one, &other| compare(one, other));
    order
}

#[test]
fn it_agrees_with_the_standard_sort() {
    let mut rng = crate::Rng::new(1);
    for length in 0..200 {
        let mut ours: Vec<(usize, usize)> =
            (0..length).map(|place| (rng.below(9), place)).collect();
        let mut standard = ours.clone();
        sort_by_key(&mut ours, |item| item.0);
        standard.sort_by_key(|item| item.0);
        assert_eq!(ours, standard);
    }
}
