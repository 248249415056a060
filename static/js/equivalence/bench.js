// The fractions that a child is building. A card is known by its place in the hand.

export class Bench {
  hand = [];
  /** Each is `[top, bottom]`, with null where a card is still to come. */
  fractions = [];

  /** Takes a new hand, and keeps as much of the work as its cards allow. */
  hold(hand) {
    const numbers = this.numbers;
    this.hand = hand;
    const taken = [];
    const find = (number) => {
      const place = hand.findIndex((card, at) => card === number && !taken.includes(at));
      taken.push(place);
      return place < 0 ? null : place;
    };
    this.fractions = numbers.map((fraction) => fraction.map(find));
    this.#dropEmpty();
  }

  put(place) {
    let fraction = this.fractions.find((each) => each.includes(null));
    if (!fraction) {
      fraction = [null, null];
      this.fractions.push(fraction);
    }
    fraction[fraction.indexOf(null)] = place;
    return this.fractions.indexOf(fraction);
  }

  takeBack(place) {
    this.fractions = this.fractions.map((fraction) => fraction.map((each) => (each === place ? null : each)));
    this.#dropEmpty();
  }

  flip(at) {
    this.fractions[at].reverse();
  }

  clear() {
    this.fractions = [];
  }

  isFree(place) {
    return !this.used.includes(place);
  }

  get used() {
    return this.fractions.flat().filter((place) => place !== null);
  }

  get numbers() {
    return this.fractions.map((fraction) => fraction.map((place) => this.hand[place] ?? null));
  }

  get wholes() {
    return this.hand.filter((_, place) => this.isFree(place));
  }

  get isEmpty() {
    return !this.fractions.length;
  }

  get isUnfinished() {
    return this.fractions.flat().includes(null);
  }

  #dropEmpty() {
    this.fractions = this.fractions.filter((fraction) => fraction.some((place) => place !== null));
  }
}
