import { createInterface } from "node:readline";

// Cures if it can, else treats, else drives somewhere.
for await (const line of createInterface({ input: process.stdin })) {
  const { legal, rng_seed } = JSON.parse(line);
  const options = ["cure", "treat", "drive", "pass", "accept"]
    .map((wanted) => legal.filter((command) => command.type === wanted))
    .find((commands) => commands.length) ?? [legal[0]];
  console.log(JSON.stringify(options[rng_seed % options.length]));
}
