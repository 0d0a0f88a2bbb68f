// Prints the Khronos validator's findings for a file, as JSON: node validate_gltf.cjs FILE
const bytes = new Uint8Array(require("fs").readFileSync(process.argv[2]));
require("gltf-validator").validateBytes(bytes).then((report) => console.log(JSON.stringify(report.issues)));
