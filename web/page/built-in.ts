// What bundle.ts puts into the page: the two modules, the reference, and the scripts that run elsewhere.
import { byId } from "./dom";
import { Program, type Watch } from "./program";
import type { Asks, Checked, Reference, Reply } from "./protocol";

declare const REFERENCE: Reference;
declare const CHECKER: string;
declare const FRAME: string;

const packed = (name: string): string => byId(`packed-${name}`).textContent;
const [solver, verifier] = [new Program(packed("solver")), new Program(packed("verifier"))];

export const reference = REFERENCE;
export const frameScript = FRAME;
export const checkerScript = (): string => CHECKER.replace("THE-VERIFIER", packed("verifier"));

export function solve<K extends keyof Asks>(ask: K, request: Asks[K][0], watch?: Watch): Promise<Reply<Asks[K][1]>> {
  return solver.ask(JSON.stringify({ ask, ...request }), watch);
}

export const verify = (certificate: string, watch?: Watch): Promise<Reply<Checked>> => verifier.ask(certificate, watch);
