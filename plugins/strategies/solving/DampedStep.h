#pragma once

#include "strategies/solving/JointSpace.h"

namespace simwright::armlab {

/// Sets `step` to J^T (J J^T + damping I)^-1 error, where J is `rates`. A joint that the step presses on its
/// limit is taken out of `rates`, and the others are solved for again.
void dampedStep(Eigen::Ref<Eigen::MatrixXd> rates, const Eigen::Ref<const Eigen::VectorXd>& error,
                double damping, const JointSpace& space, const JointValues& values, Eigen::VectorXd& step,
                AtLimit atLimit = AtLimit::Stop);

} // namespace simwright::armlab
