/** The WebAssembly in Base64. `cargo xtask npm` writes it. */
declare const binary: string;
export default binary;
