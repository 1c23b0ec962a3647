// One step of the air: carry it along, push it, then take out its divergence.
#include "sim/air/air.h"

#include "sim/kernels.h"

enum {
    CELLS_PER_TASK = 8192,
    SETTLING_ROUNDS = 6,
    MAX_SUBSTEPS = 8, // Air faster than this many cells a step is carried at that speed.
};

typedef struct air_job {
    air_pass pass;
    air_kernel *kernel;
    const kernel_table *kernels;
    int substeps[3];
} air_job;

static void run_part(void *context, int part) {
    const air_job *job = context;
    const int begin = part * CELLS_PER_TASK;
    job->kernel(&job->pass, begin, mini(begin + CELLS_PER_TASK, job->pass.air->total));
}

static void run_over_grid(air_job *job, air_kernel *kernel) {
    job->kernel = kernel;
    tasks_run(&job->pass.step->tasks, run_part, job,
              (job->pass.air->total + CELLS_PER_TASK - 1) / CELLS_PER_TASK);
}

static void count_substeps(void *context, int axis) {
    air_job *job = context;
    const air_grid *air = job->pass.air;
    const float fastest = job->kernels->largest_magnitude(air->field[axis], air->total);
    const float cells = fastest * job->pass.step->length / air->cell_size;
    job->substeps[axis] = (int)clampf(cells + 1, 1, MAX_SUBSTEPS);
}

// One axis at a time, in substeps of at most one cell. That needs only fixed neighbours, which
// vectorises with no gathers, and nothing can jump a wall. The result lands in spare[field].
static void advect_field(void *context, int field) {
    const air_job *job = context;
    const air_grid *air = job->pass.air;
    const step_context *step = job->pass.step;
    int passes_left = job->substeps[0] + job->substeps[1] + job->substeps[2];

    air_advection pass = {.air = air, .field = field, .from = air->field[field]};
    for (int turn = 0; turn < 3; turn++) {
        // Reversing the order every other step cancels most of the error of splitting.
        pass.axis = step->number % 2 ? turn : 2 - turn;
        pass.cells_per_speed = step->length / air->cell_size / (float)job->substeps[pass.axis];
        for (int substep = 0; substep < job->substeps[pass.axis]; substep++) {
            pass.to = passes_left-- % 2 ? air->spare[field] : air->scratch[field];
            job->kernels->air_advect(&pass);
            pass.from = pass.to;
        }
    }
}

// Red-black over-relaxation, starting from the last step's pressure.
static void solve_pressure(air_job *job) {
    air_grid *air = job->pass.air;
    for (int half = 0; half < 2 * air->params->iterations; half++) {
        const bool red = half % 2 == 0;
        job->pass.color = red ? AIR_RED : AIR_BLACK;
        job->pass.from = red ? air->pressure : air->scratch[1];
        job->pass.to = red ? air->scratch[1] : air->pressure;
        run_over_grid(job, job->kernels->air_relax);
    }
}

static void project(air_job *job) {
    run_over_grid(job, job->kernels->air_find_divergence);
    solve_pressure(job);
    run_over_grid(job, job->kernels->air_project);
}

void air_settle(air_grid *air, const step_context *step) {
    air_job job = {.pass = {.air = air, .step = step}, .kernels = step->kernels};
    for (int round = 0; round < SETTLING_ROUNDS; round++) {
        project(&job);
        memset(air->pressure, 0, sizeof(float) * (size_t)air->total);
    }
}

void air_step(air_grid *air, const step_context *step, uint32_t key) {
    const kernel_table *kernels = step->kernels;
    const v3 wind = v3_sub(step->wind, air->velocity);
    air_job job = {
        .pass = {.air = air, .step = step, .key = key, .wind_change = v3_sub(wind, air->wind)},
        .kernels = kernels,
    };
    air->wind = wind;

    tasks_run(&step->tasks, count_substeps, &job, 3);
    tasks_run(&step->tasks, advect_field, &job, AIR_FIELDS);
    for (int i = 0; i < AIR_FIELDS; i++) {
        float *carried = air->spare[i];
        air->spare[i] = air->field[i];
        air->field[i] = carried;
    }

    run_over_grid(&job, kernels->air_heat_and_curl);
    run_over_grid(&job, kernels->air_find_forces);
    run_over_grid(&job, kernels->air_accelerate);
    if (air->params->expansion > 0) {
        air_balance_rooms(air);
    }
    project(&job);
}
