#pragma once

#include "base/outputs.hpp"
