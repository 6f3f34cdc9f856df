// A world whose metrics are closed forms of x and y, and which misbehaves on request.
#include <simwright/Text.h>
#include <simwright/World.h>

#include <QFile>

#include <cmath>
#include <csignal>
#include <cstdio>
#include <thread>

using namespace simwright;

namespace {

double squared(double value)
{
    return value * value;
}

class FormulaWorld final : public World {
public:
    FormulaWorld(const Settings& settings, WorldContext& context) : settings_(settings), context_(context)
    {
        if (settings.text("trouble") == "refuse")
            throw InputError(settings.problem("trouble", "refused on request"));
        context.addMount({"default"});
    }

    Time step(Time, Time limit) override
    {
        while (settings_.number("x") >= settings_.number("gate_from") &&
               QFile::exists(settings_.text("gate")))
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        makeTrouble(settings_.text("trouble"));
        return limit;
    }

    Motion motionOf(BodyId, Time) const override { return {}; }

    void finish() override
    {
        const double x = settings_.number("x") + shift();
        const double y = settings_.number("y");
        const double luck = context_.random("luck").normal();
        const std::map<QString, double> metrics{
            {"sum", x + y},
            {"luck", luck},
            {"noisy", x + settings_.number("noise_sd") * luck},
            {"bowl", squared(x - 1) + squared(y + 2) + squared(settings_.number("n") - 7)},
            {"valley", 100 * squared(y - x * x) + squared(1 - x)},
            {"from_origin", x * x + y * y},
            {"from_two", squared(x - 2) + y * y}};
        for (const auto& [name, value] : metrics) {
            context_.setMetric(name, value);
            context_.publish(context_.addChannel({name}), context_.now(), {&value, 1});
        }
    }

private:
    /// As with a map and its image, the scenario names one file, and that names the one with the number.
    double shift() const
    {
        const QString list = settings_.text("shift_list");
        if (list.isEmpty())
            return 0;
        const QString file = QString::fromUtf8(readTextFile(list)).trimmed();
        return *context_.services().cached<double>("formula", {file},
                                                   [&] { return readTextFile(file).trimmed().toDouble(); });
    }

    void makeTrouble(const QString& trouble)
    {
        if (trouble == "chatter" || trouble == "crash") {
            for (int line = 0; line < 20'000; ++line)
                std::printf("line %d of the chatter\n", line);
        }
        if (trouble == "crash")
            std::raise(SIGSEGV);
        if (trouble == "killed")
            std::raise(SIGKILL);
        if (trouble == "exit")
            std::_Exit(0);
        if (trouble == "hang")
            std::this_thread::sleep_for(std::chrono::minutes(10));
        if (trouble == "throw")
            throw std::runtime_error("thrown on request");
        if (trouble == "fail")
            context_.fail("failed on request");
    }

    Settings settings_;
    WorldContext& context_;
};

class FormulaPlugin final : public WorldPlugin {
public:
    Schema properties() const override
    {
        return {
            prop::number("x", 0, "", "An argument.").within(-1e6, 1e6),
            prop::number("y", 4, "", "Another."),
            prop::integer("n", 7, "A whole one."),
            prop::number("noise_sd", 0, "", "Of the metric 'noisy'."),
            prop::file("shift_list", "Names a file with a number to add to x."),
            prop::text("gate", "", "A run waits for as long as this file exists."),
            prop::number("gate_from", 0, "", "Runs with a lesser x pass the gate."),
            prop::choice("trouble",
                         {"none", "chatter", "fail", "refuse", "throw", "crash", "killed", "exit", "hang"},
                         "What goes wrong.")};
    }

    std::unique_ptr<World> create(const Settings& settings, WorldContext& context) const override
    {
        return std::make_unique<FormulaWorld>(settings, context);
    }

    QJsonObject starter() const override { return {}; }
};

} // namespace

SIMWRIGHT_PLUGIN(FormulaPlugin)
