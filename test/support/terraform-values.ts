// Works out the few Terraform expressions that the library writes over variables. e2e has Terraform do the same.
const FUNCTIONS = {
  index(list: unknown[], item: unknown) {
    if (!list.includes(item)) throw new Error('item not found');
    return list.indexOf(item);
  },
  lower: (text: string) => text.toLowerCase(),
  tobool: (value: unknown) => value,
  tonumber: (value: unknown) => value,
  tostring: (value: unknown) => value,
  jsonencode: JSON.stringify,
  length: (list: unknown[]) => list.length,
  ceil: Math.ceil,
  floor: Math.floor,
  min: Math.min,
  max: Math.max,
  attempt: (value: unknown) => value,
};

const STRING_OR_NAME = /"(?:\\.|[^"\\])*"|\b[a-z]\w*(?:\.[\w-]+)+|\btry(?=\()/g;

/** A reference to anything but these variables stays as Terraform JSON would hold it. */
function expressionValue(expression: string, variables: object): unknown {
  const code = expression.replace(STRING_OR_NAME, (word) => {
    if (word === 'try') return 'attempt';
    if (word.startsWith('"')) return word;
    const name = word.replace(/^var\./, '');
    return JSON.stringify(name in variables ? variables[name] : `\${${word}}`);
  });
  return new Function(...Object.keys(FUNCTIONS), `return ${code}`)(...Object.values(FUNCTIONS));
}

/** Terraform JSON with these variables' values in it, and without the arguments that are then null. */
export function withVariables(value: any, variables: object): any {
  if (Array.isArray(value)) return value.map((item) => withVariables(item, variables));
  if (typeof value === 'object' && value !== null) {
    const entries = Object.entries(value).map(([key, inner]) => [key, withVariables(inner, variables)]);
    return Object.fromEntries(entries.filter(([, inner]) => inner !== null));
  }
  const isOver = (text: string) => Object.keys(variables).some((name) => text.includes(`var.${name}`));
  if (typeof value !== 'string' || !isOver(value)) return value;
  const whole = /^\$\{([^{}]*)\}$/.exec(value);
  if (whole) return expressionValue(whole[1], variables);
  return value.replace(/\$\{([^{}]*)\}/g, (all, inner) =>
    isOver(inner) ? `${expressionValue(inner, variables)}` : all,
  );
}
