import { centroid, dot, type Vector } from "../../maths/vectors.ts";

/** A few sentences say little of what their subject is, so the background counts for so many more. */
export const DOUBT = 30;

/** What these texts have in common: their subject, as far as so many can show it. */
export function centreOf(vectors: readonly Vector[], background: Vector): Vector {
  if (vectors.length === 0) return background;
  const share = vectors.length / (vectors.length + DOUBT);
  return centroid(vectors).map((value, at) => share * value + (1 - share) * (background[at] as number));
}

/** Adds to `total` in place. */
export function addScaled(total: Vector, vector: Vector, times: number): void {
  for (let at = 0; at < total.length; at++) total[at] = (total[at] as number) + times * (vector[at] as number);
}

/** Vectors as seen from a centre, so that what they all share makes none of them alike. None is copied. */
export class Space {
  private readonly along: Float32Array;
  private readonly lengths: Float32Array;
  private readonly square: number;

  /** If it is given `places`, only the vectors there may be asked about. */
  constructor(
    readonly vectors: readonly Vector[],
    private readonly centre: Vector,
    places: Iterable<number> = vectors.keys(),
  ) {
    this.square = dot(centre, centre);
    [this.along, this.lengths] = [new Float32Array(vectors.length), new Float32Array(vectors.length)];
    for (const at of places) {
      this.along[at] = dot(vectors[at] as Vector, centre);
      this.lengths[at] = this.lengthOf(vectors[at] as Vector, this.along[at] as number);
    }
  }

  /** The direction of a text's vector, of length 1. */
  directionOf(vector: Vector): Vector {
    const length = this.lengthOf(vector, dot(vector, this.centre));
    return vector.map((value, at) => (value - (this.centre[at] as number)) / length);
  }

  /** Gives each vector's part along a direction, which is a cosine if that has length 1. */
  toward(direction: Vector): (at: number) => number {
    const offset = dot(direction, this.centre);
    return (at) => (dot(this.vectors[at] as Vector, direction) - offset) / (this.lengths[at] as number);
  }

  /** Each vector's cosine with a text's. */
  cosines(vector: Vector): Float32Array {
    const along = this.toward(this.directionOf(vector));
    return this.lengths.map((_, at) => along(at));
  }

  between(a: number, b: number): number {
    const product = dot(this.vectors[a] as Vector, this.vectors[b] as Vector);
    const rest = product - (this.along[a] as number) - (this.along[b] as number) + this.square;
    return rest / ((this.lengths[a] as number) * (this.lengths[b] as number));
  }

  /** The weighted sum of some vectors' directions. */
  total(places: Iterable<number>, weightOf: (at: number) => number = () => 1): Vector {
    const total = new Float32Array(this.centre.length);
    let all = 0;
    for (const at of places) {
      const weight = weightOf(at) / (this.lengths[at] as number);
      if (weight === 0) continue;
      addScaled(total, this.vectors[at] as Vector, weight);
      all += weight;
    }
    addScaled(total, this.centre, -all);
    return total;
  }

  private lengthOf(vector: Vector, along: number): number {
    return Math.sqrt(Math.max(dot(vector, vector) - 2 * along + this.square, 1e-6));
  }
}
