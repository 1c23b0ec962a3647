// Draws one of osgParticle's own effects at its defaults, and counts its particles.
//
// Usage: osgparticle_effects fire|smoke|explosion SECONDS SPRITE.png OUTPUT.png
// Prints the number alive at that moment, and the most until then. It needs an X display.
//
// The effects' stock texture, Images/smoke.rgb, is not in Debian's packages, so SPRITE takes its
// place. Nothing else is changed.
#include <osgDB/WriteFile>
#include <osgParticle/ExplosionEffect>
#include <osgParticle/FireEffect>
#include <osgParticle/SmokeEffect>
#include <osgViewer/Viewer>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

enum {
    WIDTH = 500,
    HEIGHT = 560,
    FRAME_RATE = 60
};

struct Subject {
    osg::ref_ptr<osgParticle::ParticleEffect> effect;
    double centre, height; // Of what the camera takes in, in metres.
};

// The sprite is given before the effect is built, so that the stock one is never looked for.
template <typename Effect> osgParticle::ParticleEffect *make_effect(const char *sprite) {
    auto *effect = new Effect(false);
    effect->setTextureFileName(sprite);
    effect->buildEffect();
    return effect;
}

Subject make_subject(const std::string &name, const char *sprite) {
    if (name == "fire") {
        return {make_effect<osgParticle::FireEffect>(sprite), 0.6, 2.4};
    }
    if (name == "smoke") {
        return {make_effect<osgParticle::SmokeEffect>(sprite), 3.6, 9.5};
    }
    if (name == "explosion") {
        return {make_effect<osgParticle::ExplosionEffect>(sprite), 0.7, 4.5};
    }
    return {};
}

osg::GraphicsContext *make_context() {
    osg::ref_ptr<osg::GraphicsContext::Traits> traits = new osg::GraphicsContext::Traits;
    traits->readDISPLAY();
    traits->setUndefinedScreenDetailsToDefaultScreen();
    traits->width = WIDTH;
    traits->height = HEIGHT;
    traits->pbuffer = true;
    return osg::GraphicsContext::createGraphicsContext(traits);
}

// Z is up.
void aim(osg::Camera *camera, const Subject &subject) {
    const double fov = 30;
    const double distance = subject.height / 2 / std::tan(osg::DegreesToRadians(fov / 2));

    camera->setViewport(0, 0, WIDTH, HEIGHT);
    camera->setClearColor(osg::Vec4(0.25f, 0.33f, 0.46f, 1));
    camera->setComputeNearFarMode(osg::CullSettings::DO_NOT_COMPUTE_NEAR_FAR);
    camera->setProjectionMatrixAsPerspective(fov, double(WIDTH) / HEIGHT, 0.1, 1000);
    camera->setViewMatrixAsLookAt({0, -distance, subject.centre}, {0, 0, subject.centre},
                                  {0, 0, 1});
}

} // namespace

int main(int argc, char **argv) {
    const Subject subject = argc == 5 ? make_subject(argv[1], argv[3]) : Subject{};
    if (!subject.effect) {
        std::fputs("usage: osgparticle_effects fire|smoke|explosion SECONDS SPRITE OUTPUT\n",
                   stderr);
        return 2;
    }

    osg::ref_ptr<osg::GraphicsContext> context = make_context();
    if (!context) {
        std::fputs("cannot get an OpenGL context; try xvfb-run\n", stderr);
        return 1;
    }

    osg::ref_ptr<osg::Image> picture = new osg::Image;
    picture->allocateImage(WIDTH, HEIGHT, 1, GL_RGB, GL_UNSIGNED_BYTE);

    osgViewer::Viewer viewer;
    viewer.setThreadingModel(osgViewer::Viewer::SingleThreaded);
    viewer.setSceneData(subject.effect);
    viewer.getCamera()->setGraphicsContext(context);
    viewer.getCamera()->attach(osg::Camera::COLOR_BUFFER, picture);
    aim(viewer.getCamera(), subject);

    const osgParticle::ParticleSystem *system = subject.effect->getParticleSystem();
    int alive = 0, most = 0;
    for (int frame = 0; frame <= std::atof(argv[2]) * FRAME_RATE; frame++) {
        viewer.frame(double(frame) / FRAME_RATE);
        alive = system->numParticles() - system->numDeadParticles();
        most = std::max(most, alive);
    }

    std::printf("%d %d\n", alive, most);
    return osgDB::writeImageFile(*picture, argv[4]) ? 0 : 1;
}
