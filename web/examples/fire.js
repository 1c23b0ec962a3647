import * as THREE from "./three.module.js";
import { Sootlight } from "../sootlight/index.js";

// With a stencil, every browser's depth has the format that the smoke copies.
const view = new THREE.WebGLRenderer({ stencil: true, antialias: true });
view.setSize(innerWidth, innerHeight);
document.body.append(view.domElement);

const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight, 0.1, 100);
camera.position.set(0, 1.5, 5);
const stone = new THREE.MeshStandardMaterial({ color: 0x8a8078 });
const crate = new THREE.Mesh(new THREE.BoxGeometry(0.6, 0.6, 0.6), stone);
crate.position.set(0.45, 0.3, 1);
const firelight = new THREE.PointLight(0xff9040, 12);
firelight.position.y = 1;
const scene = new THREE.Scene().add(crate, firelight, new THREE.HemisphereLight(0x6080c0, 0, 0.6));
scene.add(new THREE.Mesh(new THREE.CircleGeometry(30).rotateX(-Math.PI / 2), stone));
scene.background = new THREE.Color(0x18243c);

const sootlight = await Sootlight.start();
const world = sootlight.createWorld();
world.addCollider({ shape: "plane" });
const fire = await world.fetch(sootlight.builtIn("fire.soot"));
fire.play({ prewarm: 2 });
const effects = sootlight.createRenderer(view.getContext());

let before;
view.setAnimationLoop((now) => {
  world.advance((now - (before ?? now)) / 1000);
  before = now;
  view.render(scene, camera);
  effects.draw(world, {
    view: camera.matrixWorldInverse.elements,
    projection: camera.projectionMatrix.elements,
    sunLight: [0.2, 0.2, 0.3],
  });
});
