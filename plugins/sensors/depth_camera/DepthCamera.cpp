#include <simwright/Sensor.h>

namespace simwright {
namespace {

/// A pinhole camera with square pixels, and one ray through the middle of each.
class DepthCamera final : public Sensor {
public:
    static Schema properties()
    {
        return {
            prop::integer("columns", 64, "The image's width in pixels.").within(1, 1280),
            prop::integer("rows", 48, "The image's height in pixels.").within(1, 1024),
            prop::number("fov_deg", 70, "deg", "From the left edge to the right. Pixels are square.")
                .within(0.1, 170)
                .labelled("Field of view"),
            prop::number("min_range_m", 0.1, "m", "A surface at less depth gives no return.").atLeast(0),
            prop::number("max_range_m", 8, "m", "A surface at more depth gives no return.")
                .within(0.001, 1e4),
        };
    }

    explicit DepthCamera(const Settings& settings)
        : columns_(static_cast<int>(settings.integer("columns"))),
          rows_(static_cast<int>(settings.integer("rows"))),
          pixelSize_(2 * std::tan(radians(settings.number("fov_deg")) / 2) / columns_),
          minDepth_(settings.number("min_range_m")),
          maxDepth_(settings.number("max_range_m"))
    {
        if (minDepth_ >= maxDepth_)
            throw InputError(settings.problem("min_range_m", "it must be less than max_range_m"));
    }

    std::vector<ChannelInfo> channels() const override
    {
        return {{.name = "depth",
                 .unit = "m",
                 .meaning = Meaning::Image,
                 .width = columns_ * rows_,
                 .columns = columns_}};
    }

    void sample(Sample& sample) override
    {
        const Pose pose = sample.pose();
        const SceneQuery& scene = sample.scene();
        const std::span<double> depths = sample.reading(0);
        for (int row = 0; row < rows_; ++row) {
            for (int column = 0; column < columns_; ++column) {
                const Vec3 through = atUnitDepth(column + 0.5, row + 0.5);
                const double slant = through.length();
                const auto hit =
                    scene.cast({pose.position, pose.rotation * (through / slant), maxDepth_ * slant});
                if (hit && hit->distance >= minDepth_ * slant)
                    depths[row * columns_ + column] = hit->distance / slant;
            }
        }
    }

    Shapes fieldOfView() const override
    {
        const auto corner = [this](int column, int row) { return atUnitDepth(column, row) * maxDepth_; };
        TriangleMesh pyramid{
            {{}, corner(0, 0), corner(columns_, 0), corner(columns_, rows_), corner(0, rows_)},
            {{0, 1, 2}, {0, 2, 3}, {0, 3, 4}, {0, 4, 1}, {1, 3, 2}, {1, 4, 3}}};
        return {{Geometry(std::make_shared<const TriangleMesh>(std::move(pyramid))), {}, {86, 180, 233, 28}}};
    }

    std::optional<Beam> steadyWithin() const override
    {
        const double slant = atUnitDepth(0, 0).length();
        return Beam{{}, maxDepth_ * slant, std::acos(1 / slant)};
    }

private:
    /// Columns count from the image's left edge, and rows from its top.
    Vec3 atUnitDepth(double column, double row) const
    {
        return {1, (columns_ / 2.0 - column) * pixelSize_, (rows_ / 2.0 - row) * pixelSize_};
    }

    int columns_;
    int rows_;
    double pixelSize_;
    double minDepth_;
    double maxDepth_;
};

} // namespace
} // namespace simwright

SIMWRIGHT_SENSOR(simwright::DepthCamera)
