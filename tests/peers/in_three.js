// Usage: node in_three.js FILE...
// Plays each .glb or FBX in three.js, and fails unless it has a vertex, or a joint, wherever FILE.json says that Marey has one.
"use strict";

const fs = require("fs");
const path = require("path");
const {pathToFileURL} = require("url");

const tolerance = 1e-4; // Of the size.

// three.js is a module, and so is not looked for on NODE_PATH.
const load = (name) => import(pathToFileURL(path.join(process.env.NODE_PATH, "three", name)));

function verticesOf(three, scene)
{
    const all = [];
    // Files round their rotations off unit length, which three.js would take for a scale.
    scene.traverse((node) => node.quaternion.normalize());
    scene.updateMatrixWorld(true);
    scene.traverse((mesh) => {
        for (let at = 0; mesh.isMesh && at < mesh.geometry.attributes.position.count; ++at)
            all.push(mesh.getVertexPosition(at, new three.Vector3()).applyMatrix4(mesh.matrixWorld));
    });
    return all;
}

function errorOf(three, gltf, {clip, time, points, joints})
{
    const mixer = new three.AnimationMixer(gltf.scene);
    const played = gltf.animations.find((animation) => clip === null || animation.name === clip);
    if (played)
        mixer.clipAction(played).setLoop(three.LoopOnce).play().clampWhenFinished = true;
    mixer.setTime(time);
    const theirs = verticesOf(three, gltf.scene);
    gltf.scene.traverse((node) => theirs.push(node.getWorldPosition(new three.Vector3())));
    mixer.stopAllAction();
    const ours = [...points, ...joints].map((point) => new three.Vector3(...point));
    const gapOf = (point) => theirs.reduce((least, other) => Math.min(least, point.distanceToSquared(other)), Infinity);
    return Math.sqrt(Math.max(...ours.map(gapOf))) / new three.Box3().setFromPoints(ours).getSize(new three.Vector3()).length();
}

async function main(files)
{
    const three = await load("build/three.module.js");
    const {GLTFLoader} = await load("examples/jsm/loaders/GLTFLoader.js");
    // Node.js cannot decode images, which move no vertex.
    const loader = new GLTFLoader().register((parser) => ({name: "no_textures", beforeRoot: () => void (parser.assignTexture = () => Promise.resolve(null))}));
    const {FBXLoader} = await load("examples/jsm/loaders/FBXLoader.js");
    globalThis.window = globalThis;
    three.TextureLoader.prototype.load = () => new three.Texture();
    let hasMoreWeights = false;
    console.warn = (text) => (hasMoreWeights ||= text.includes("more than 4 skinning weights"));
    const open = async (file) => {
        const bytes = new Uint8Array(fs.readFileSync(file)).buffer;
        hasMoreWeights = false;
        if (file.endsWith(".fbx")) {
            const model = new FBXLoader().parse(bytes, "");
            const scene = new three.Group().add(model);
            scene.scale.setScalar(0.01); // three.js leaves it in centimetres.
            return {scene, animations: model.animations};
        }
        const gltf = await loader.parseAsync(bytes, "");
        hasMoreWeights = gltf.parser.json.meshes.some((mesh) => mesh.primitives.some((primitive) => "JOINTS_1" in primitive.attributes));
        return gltf;
    };
    let compared = 0;
    let failed = 0;
    for (const file of files) {
        const samples = fs.readFileSync(file.replace(/(glb|fbx)$/, "json"), "utf8").split("\n").filter(Boolean).map(JSON.parse);
        if (samples.length === 0)
            continue;
        const gltf = await open(file);
        if (hasMoreWeights) {
            console.log(`skip three.js ${path.basename(file)}: three.js takes only four weights to a vertex`);
            continue;
        }
        const error = Math.max(...samples.map((sample) => errorOf(three, gltf, sample)));
        console.log(`${error <= tolerance ? "ok  " : "FAIL"} three.js ${path.basename(file)}: ${error.toExponential(1)} of its size`);
        ++compared;
        failed += error <= tolerance ? 0 : 1;
    }
    return compared > 0 && failed === 0;
}

main(process.argv.slice(2)).then((passed) => (process.exitCode = passed ? 0 : 1));
