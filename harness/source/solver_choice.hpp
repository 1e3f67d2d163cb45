#pragma once

#include "gridbench/settings.hpp"
