# Written by tools/generate_api.py. Do not edit.
from sporec.dataset.transforms._columns import TypeCast
from sporec.dataset.vision import (
    c_transforms as c_transforms,
    py_transforms as py_transforms,
    transforms as transforms,
    utils as utils,
)
from sporec.dataset.vision._affine import Affine as Affine, RandomAffine as RandomAffine
from sporec.dataset.vision._erasing import Erase as Erase, RandomErasing as RandomErasing
from sporec.dataset.vision._geometry import (
    CenterCrop as CenterCrop,
    Crop as Crop,
    HorizontalFlip as HorizontalFlip,
    Pad as Pad,
    RandomCrop as RandomCrop,
    RandomCropDecodeResize as RandomCropDecodeResize,
    RandomHorizontalFlip as RandomHorizontalFlip,
    RandomResizedCrop as RandomResizedCrop,
    RandomRotation as RandomRotation,
    RandomVerticalFlip as RandomVerticalFlip,
    Resize as Resize,
    Rotate as Rotate,
    VerticalFlip as VerticalFlip,
)
from sporec.dataset.vision._images import Border as Border, Inter as Inter
from sporec.dataset.vision._pixels import (
    CutOut as CutOut,
    Decode as Decode,
    Grayscale as Grayscale,
    HWC2CHW as HWC2CHW,
    Normalize as Normalize,
    RandomColorAdjust as RandomColorAdjust,
    Rescale as Rescale,
    ToNumpy as ToNumpy,
    ToPIL as ToPIL,
    ToTensor as ToTensor,
)
from sporec.dataset.vision._tones import (
    AdjustBrightness as AdjustBrightness,
    AdjustContrast as AdjustContrast,
    AdjustGamma as AdjustGamma,
    AdjustHue as AdjustHue,
    AdjustSaturation as AdjustSaturation,
    AdjustSharpness as AdjustSharpness,
    AutoContrast as AutoContrast,
    Equalize as Equalize,
    GaussianBlur as GaussianBlur,
    Invert as Invert,
    Posterize as Posterize,
    RandomAdjustSharpness as RandomAdjustSharpness,
    RandomAutoContrast as RandomAutoContrast,
    RandomColor as RandomColor,
    RandomEqualize as RandomEqualize,
    RandomGrayscale as RandomGrayscale,
    RandomInvert as RandomInvert,
    RandomPosterize as RandomPosterize,
    RandomSharpness as RandomSharpness,
    RandomSolarize as RandomSolarize,
    Solarize as Solarize,
)

ToType = TypeCast
