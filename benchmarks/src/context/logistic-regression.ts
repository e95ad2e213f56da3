// Weighted logistic regression with an L2 penalty, fitted by Newton's method.

const L2_PENALTY = 3;
const MAX_ITERATIONS = 25;
const TOLERANCE = 1e-3;
/** Limits each step, since a full one can diverge when positive rows are rare. */
const MAX_STEP = 1;

export interface Row {
  /** The first value is the constant 1, whose coefficient is not penalised. */
  values: number[];
  isPositive: boolean;
  weight: number;
}

export function fitLogisticRegression(rows: readonly Row[]): number[] {
  const size = rows[0]?.values.length ?? 0;
  let coefficients = Array<number>(size).fill(0);
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const step = solveLinearSystem(buildNewtonSystem(rows, coefficients));
    const length = Math.max(...step.map(Math.abs));
    coefficients = coefficients.map((value, index) => value + (step[index] ?? 0) * Math.min(1, MAX_STEP / length || 0));
    if (length < TOLERANCE) break;
  }
  return coefficients;
}

/** Returns the Hessian of the loss, with its negative gradient as the last column. */
function buildNewtonSystem(rows: readonly Row[], coefficients: readonly number[]): Float64Array[] {
  const size = coefficients.length;
  const system = coefficients.map((coefficient, index) => {
    const equation = new Float64Array(size + 1);
    equation[index] = index ? L2_PENALTY : Number.EPSILON;
    equation[size] = index ? -L2_PENALTY * coefficient : 0;
    return equation;
  });
  for (const { values, isPositive, weight } of rows) {
    const logOdds = values.reduce((total, value, index) => total + value * (coefficients[index] as number), 0);
    const probability = 1 / (1 + Math.exp(-logOdds));
    const curvature = weight * probability * (1 - probability);
    for (const [index, equation] of system.entries()) {
      const value = values[index] as number;
      (equation[size] as number) += weight * (Number(isPositive) - probability) * value;
      for (let column = 0; column < size; column++)
        (equation[column] as number) += curvature * value * (values[column] as number);
    }
  }
  return system;
}

/** Gauss-Jordan elimination, in place. A positive definite matrix needs no pivoting. */
function solveLinearSystem(system: Float64Array[]): number[] {
  for (const [pivotIndex, pivotEquation] of system.entries()) {
    for (const equation of system.filter((other) => other !== pivotEquation)) {
      const factor = (equation[pivotIndex] as number) / (pivotEquation[pivotIndex] as number);
      for (const [column, value] of pivotEquation.entries()) (equation[column] as number) -= factor * value;
    }
  }
  return system.map((equation, index) => (equation.at(-1) as number) / (equation[index] as number));
}
