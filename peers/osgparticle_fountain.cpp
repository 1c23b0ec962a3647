// osgParticle on the workload of fountain.scene, with no window and no OpenGL context.
//
// Usage: osgparticle_fountain PARTICLES [sorted]
// Prints the nanoseconds that one step and one vertex fill take for each live particle. With
// `sorted`, a second figure follows: the same, with the particles sorted back to front.
#include <osg/State>
#include <osgParticle/AccelOperator>
#include <osgParticle/BounceOperator>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/DampingOperator>
#include <osgParticle/ModularEmitter>
#include <osgParticle/ModularProgram>
#include <osgParticle/ParticleSystemUpdater>
#include <osgUtil/CullVisitor>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>

using namespace osgParticle;

// These two submit to OpenGL. Linked with -rdynamic they replace the library's, which leaves only
// the CPU's part of drawing.
void ParticleSystem::ArrayData::dispatchArrays(osg::State &) {
}

void ParticleSystem::ArrayData::dispatchPrimitives() {
}

namespace {

// osgParticle has no range of lifetimes of its own.
struct LifeRangeShooter : RadialShooter {
    void shoot(Particle *particle) const override {
        RadialShooter::shoot(particle);
        particle->setLifeTime(rangef(2, 4).get_random());
    }
};

ParticleSystem *make_system() {
    auto *system = new ParticleSystem;
    Particle &look = system->getDefaultParticleTemplate();
    look.setSizeRange(rangef(0.05f, 0.15f));
    look.setAlphaRange(rangef(1, 0));
    look.setColorRange(rangev4(osg::Vec4(1, 0.8f, 0.2f, 1), osg::Vec4(1, 0, 0, 1)));
    return system;
}

// Z is up.
ModularEmitter *make_emitter(ParticleSystem *system, double particles) {
    auto *counter = new ConstantRateCounter;
    counter->setNumberOfParticlesPerSecondToCreate(particles / 3);

    auto *placer = new PointPlacer;
    placer->setCenter(0, 0, 1);

    auto *shooter = new LifeRangeShooter;
    shooter->setThetaRange(0, osg::DegreesToRadians(30.0));
    shooter->setInitialSpeedRange(4, 8);

    auto *emitter = new ModularEmitter;
    emitter->setParticleSystem(system);
    emitter->setReferenceFrame(ParticleProcessor::ABSOLUTE_RF);
    emitter->setCounter(counter);
    emitter->setPlacer(placer);
    emitter->setShooter(shooter);
    return emitter;
}

ModularProgram *make_program(ParticleSystem *system) {
    auto *gravity = new AccelOperator;
    gravity->setAcceleration(osg::Vec3(0, 0, -9.81f));

    auto *drag = new DampingOperator;
    drag->setDamping(0.8f);

    auto *ground = new BounceOperator;
    ground->setFriction(0);
    ground->setResilience(0.5f);
    ground->addPlaneDomain(osg::Plane(0, 0, 1, 0));

    auto *program = new ModularProgram;
    program->setParticleSystem(system);
    program->setReferenceFrame(ParticleProcessor::ABSOLUTE_RF);
    program->addOperator(gravity);
    program->addOperator(drag);
    program->addOperator(ground);
    return program;
}

// osgParticle updates in the cull traversal, and sorts by that visitor's matrices.
osgUtil::CullVisitor *make_visitor(osg::FrameStamp *stamp) {
    const osg::Matrix lens = osg::Matrix::perspective(60, 16 / 9.0, 0.1, 100);
    const osg::Matrix view =
        osg::Matrix::lookAt(osg::Vec3(0, -15, 3), osg::Vec3(0, 0, 3), osg::Vec3(0, 0, 1));

    auto *visitor = new osgUtil::CullVisitor;
    visitor->setFrameStamp(stamp);
    visitor->pushViewport(new osg::Viewport(0, 0, 1280, 720));
    visitor->pushProjectionMatrix(new osg::RefMatrix(lens));
    visitor->pushModelViewMatrix(new osg::RefMatrix(view), osg::Transform::ABSOLUTE_RF);
    return visitor;
}

class Fountain {
  public:
    explicit Fountain(double particles) : emitter(make_emitter(system, particles)) {
        updater->addParticleSystem(system);
        state->setFrameStamp(stamp);
    }

    void step(double seconds) {
        stamp->setFrameNumber(stamp->getFrameNumber() + 1);
        stamp->setSimulationTime(stamp->getSimulationTime() + seconds);
        emitter->traverse(*visitor);
        program->traverse(*visitor);
        updater->traverse(*visitor);
    }

    double median_ns_per_particle(ParticleSystem::SortMode order) {
        system->setSortMode(order);
        osg::RenderInfo render_info(state, nullptr);

        std::array<double, 11> costs;
        for (double &cost : costs) {
            const auto start = std::chrono::steady_clock::now();
            step(1 / 60.0);
            system->drawImplementation(render_info);

            const std::chrono::duration<double, std::nano> spent =
                std::chrono::steady_clock::now() - start;
            cost = spent.count() / (system->numParticles() - system->numDeadParticles());
        }

        std::sort(costs.begin(), costs.end());
        return costs[costs.size() / 2];
    }

  private:
    osg::ref_ptr<ParticleSystem> system = make_system();
    osg::ref_ptr<ModularEmitter> emitter;
    osg::ref_ptr<ModularProgram> program = make_program(system);
    osg::ref_ptr<ParticleSystemUpdater> updater = new ParticleSystemUpdater;
    osg::ref_ptr<osg::FrameStamp> stamp = new osg::FrameStamp;
    osg::ref_ptr<osgUtil::CullVisitor> visitor = make_visitor(stamp);
    osg::ref_ptr<osg::State> state = new osg::State;
};

} // namespace

int main(int argc, char **argv) {
    const double particles = argc > 1 ? std::atof(argv[1]) : 0;
    if (!(particles >= 100)) {
        std::fputs("usage: osgparticle_fountain PARTICLES [sorted], with 100 or more\n", stderr);
        return 2;
    }

    // Long steps reach the steady state quickly. Only steps of 1/60 s are timed.
    Fountain fountain(particles);
    for (int i = 0; i < 50; i++) {
        fountain.step(0.1);
    }

    std::printf("%.2f", fountain.median_ns_per_particle(ParticleSystem::NO_SORT));
    if (argc > 2) {
        std::printf(" %.2f", fountain.median_ns_per_particle(ParticleSystem::SORT_BACK_TO_FRONT));
    }
    std::putchar('\n');

    std::fflush(stdout);
    std::_Exit(0); // The state's destructor would call OpenGL.
}
