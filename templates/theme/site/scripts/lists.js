// What JavaScript's arrays lack.

/** Of ordinary numbers. For exact ones, fraction.js has `sum`. */
export function total(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}
